// rt/ext/standard/format.c: the printf family.
#include <inttypes.h>
#include <limits.h>
#include <math.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/current_locale.h"
#include "rt/ext/standard/format.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

enum { NEXT_ARGUMENT = -1, USUAL_PRECISION = 6, MOST_PRECISION = 53, VALUES_FROM_ARRAY = 0 };

typedef struct Formatter {
    Buffer text;
    const char *at, *end;
    const Value *values;
    size_t count, next;
    size_t required;  // how many values the format needs, if that is more than there are
} Formatter;

typedef struct Directive {
    int position, width, precision;
    bool has_precision, is_left_aligned, shows_plus;
    char padding;
} Directive;

// Pads what was written from `start` on. Zeros go after a number's sign.
static void pad(Buffer *text, size_t start, const Directive *directive, bool is_number) {
    size_t length = text->length - start;
    if (length >= (size_t)directive->width) return;
    size_t missing = (size_t)directive->width - length;
    buffer_add_repeated(text, directive->padding, missing);
    if (directive->is_left_aligned) return;
    char *field = text->storage->bytes + start;
    size_t sign = is_number && directive->padding == '0' && (*field == '-' || *field == '+');
    memmove(field + sign + missing, field + sign, length - sign);
    memset(field + sign, directive->padding, missing);
}

static void add_text(Buffer *text, const char *bytes, size_t length, const Directive *directive) {
    size_t missing = length < (size_t)directive->width ? (size_t)directive->width - length : 0;
    if (missing && !directive->is_left_aligned) buffer_add_repeated(text, directive->padding, missing);
    buffer_add(text, bytes, length);
    if (missing && directive->is_left_aligned) buffer_add_repeated(text, directive->padding, missing);
}

static void add_string(Buffer *text, Value value, const Directive *directive) {
    String *string = value_to_string(value);
    bool is_cut = directive->has_precision && (size_t)directive->precision < string->length;
    add_text(text, string->bytes, is_cut ? (size_t)directive->precision : string->length, directive);
    string_release(string);
}

INLINE int64_t integer_of(Value value) { return LIKELY(value.tag == TAG_INT) ? value.integer : value_to_int(value); }

static void add_signed(Buffer *text, int64_t integer, const Directive *directive) {
    size_t start = text->length;
    if (directive->shows_plus && integer >= 0) buffer_add_byte(text, '+');
    buffer_add_int(text, integer);
    pad(text, start, directive, true);
}

INLINE void add_unsigned(Buffer *text, Value value, unsigned base, const char *alphabet, const Directive *directive) {
    char digits[64], *end = digits + sizeof digits;
    char *start = unsigned_to_text((uint64_t)integer_of(value), base, alphabet, end);
    bool is_dropped = directive->has_precision && base != 10;  // PHP prints no digits for "%.2x"
    add_text(text, start, is_dropped ? 0 : (size_t)(end - start), directive);
}

// The digits at positions [from, to) of a decimal, which is zero outside its own.
static void add_digits(Buffer *text, const Decimal *decimal, int from, int to) {
    char *target = buffer_reserve(text, (size_t)(to - from));
    for (int i = from; i < to; i++) *target++ = (char)(i >= 0 && i < decimal->count ? decimal->digits[i] : '0');
    text->length += (size_t)(to - from);
}

static void add_fixed(Buffer *text, double magnitude, int precision) {
    Decimal decimal;
    decimal_fixed(&decimal, magnitude, precision);
    add_digits(text, &decimal, decimal.point > 0 ? 0 : decimal.point - 1, decimal.point);
    if (precision) buffer_add_byte(text, '.');
    add_digits(text, &decimal, decimal.point, decimal.point + precision);
}

static void add_scientific(Buffer *text, double magnitude, int precision, char letter) {
    Decimal decimal;
    decimal_significant(&decimal, magnitude, precision + 1);
    add_digits(text, &decimal, 0, 1);
    if (precision) buffer_add_byte(text, '.');
    add_digits(text, &decimal, 1, precision + 1);
    buffer_add_byte(text, letter);
    if (decimal.point > 0) buffer_add_byte(text, '+');
    buffer_add_int(text, decimal.point - 1);
}

static void add_general(Buffer *text, double magnitude, int precision, bool is_lower) {
    size_t start = text->length;
    buffer_add_float(text, magnitude, precision ? precision : 1);
    char *exponent = memchr(text->storage->bytes + start, 'E', text->length - start);
    if (exponent && is_lower) *exponent = 'e';
}

// In the number that was written from `start` on.
static void localize_point(Buffer *text, size_t start) {
    char mark = locale_decimal_point();
    char *point = mark == '.' ? NULL : memchr(text->storage->bytes + start, '.', text->length - start);
    if (point) *point = mark;
}

static void add_real(Buffer *text, double real, char letter, const Directive *directive) {
    int precision = directive->precision;
    if (precision > MOST_PRECISION) {
        builtin_notice("Requested precision of %d digits was truncated to PHP maximum of %d digits", precision,
                       MOST_PRECISION);
        precision = MOST_PRECISION;
    }
    if (!isfinite(real)) {
        buffer_add_c(text, isnan(real) ? "NaN" : real < 0 ? "-INF" : "INF");
        return;
    }
    char style = ascii_lower(letter);
    size_t start = text->length;
    bool is_negative = style == 'e' || style == 'f' ? real < 0 : signbit(real);
    if (is_negative || directive->shows_plus) buffer_add_byte(text, is_negative ? '-' : '+');
    if (style == 'f')
        add_fixed(text, fabs(real), precision);
    else if (style == 'e')
        add_scientific(text, fabs(real), precision, letter);
    else
        add_general(text, fabs(real), precision, style == letter);
    if (letter == 'f' || style == 'g') localize_point(text, start);
    pad(text, start, directive, true);
}

// -1 if it is too large.
static int read_number(Formatter *formatter) {
    int64_t number = 0;
    for (; byte_is_digit(*formatter->at); formatter->at++)
        if (number < INT_MAX) number = number * 10 + (*formatter->at - '0');
    return number < INT_MAX ? (int)number : -1;
}

// Reads "N$" if it is there.
static bool read_position(Formatter *formatter, int *position) {
    const char *after = formatter->at;
    while (byte_is_digit(*after)) after++;
    *position = NEXT_ARGUMENT;
    if (*after != '$') return true;
    *position = read_number(formatter) - 1;
    formatter->at++;
    if (*position >= 0) return true;
    throw_error(CLASS(ValueError), "Argument number specifier must be greater than zero and less than %d", INT_MAX);
    return false;
}

// NULL if it is missing, which is reported once the whole format has been read.
static const Value *take_value(Formatter *formatter, int position) {
    size_t index = position == NEXT_ARGUMENT ? formatter->next++ : (size_t)position;
    if (LIKELY(index < formatter->count)) return &formatter->values[index];
    if (index >= formatter->required) formatter->required = index + 1;
    return NULL;
}

// A width or precision: digits, or "*" for an argument.
static bool read_size(Formatter *formatter, const char *name, int least, int *size) {
    int64_t number;
    if (*formatter->at == '*') {
        int position;
        formatter->at++;
        const Value *value = read_position(formatter, &position) ? take_value(formatter, position) : NULL;
        if (!value) return false;
        if (value->tag != TAG_INT) {
            throw_error(CLASS(ValueError), "%s must be an integer", name);
            return false;
        }
        number = value->integer;
    } else {
        number = read_number(formatter);
        least = 0;
    }
    *size = (int)number;
    if (number >= least && number <= INT_MAX) return true;
    throw_error(CLASS(ValueError), "%s must be between %d and %d", name, least, INT_MAX);
    return false;
}

static bool read_flags(Formatter *formatter, Directive *directive) {
    for (;; formatter->at++) {
        switch (*formatter->at) {
        case ' ':
        case '0': directive->padding = *formatter->at; break;
        case '-': directive->is_left_aligned = true; break;
        case '+': directive->shows_plus = true; break;
        case '\'':
            if (++formatter->at == formatter->end) {
                throw_error(CLASS(ValueError), "Missing padding character");
                return false;
            }
            directive->padding = *formatter->at;
            break;
        default: return true;
        }
    }
}

static bool read_modifiers(Formatter *formatter, Directive *directive) {
    if (!read_position(formatter, &directive->position) || !read_flags(formatter, directive)) return false;
    if (!read_size(formatter, "Width", 0, &directive->width)) return false;
    if (*formatter->at != '.') return true;
    formatter->at++;
    directive->has_precision = byte_is_digit(*formatter->at) || *formatter->at == '*';
    return read_size(formatter, "Precision", SHORTEST_PRECISION, &directive->precision);
}

static void add_value(Formatter *formatter, Value value, Directive *directive) {
    Buffer *text = &formatter->text;
    char letter = *formatter->at;
    if (directive->precision == SHORTEST_PRECISION && !byte_is_one_of(letter, "gGhH")) {
        throw_error(CLASS(ValueError), "Precision -1 is only supported for %%g, %%G, %%h and %%H");
        return;
    }
    if (directive->is_left_aligned && directive->padding == '0' && (letter == 'd' || letter == 'u'))
        directive->padding = ' ';
    switch (letter) {
    case 's': add_string(text, value, directive); break;
    case 'd': add_signed(text, integer_of(value), directive); break;
    case 'u': add_unsigned(text, value, 10, LOWER_DIGITS, directive); break;
    case 'b': add_unsigned(text, value, 2, LOWER_DIGITS, directive); break;
    case 'o': add_unsigned(text, value, 8, LOWER_DIGITS, directive); break;
    case 'x': add_unsigned(text, value, 16, LOWER_DIGITS, directive); break;
    case 'X': add_unsigned(text, value, 16, UPPER_DIGITS, directive); break;
    case 'c': buffer_add_byte(text, (char)integer_of(value)); break;
    case '%': buffer_add_byte(text, '%'); break;
    default:
        if (byte_is_one_of(letter, "fFeEgGhH"))
            add_real(text, value_to_float(value), letter, directive);
        else if (formatter->at == formatter->end)
            throw_error(CLASS(ValueError), "Missing format specifier at end of string");
        else
            throw_error(CLASS(ValueError), "Unknown format specifier \"%c\"", letter);
    }
    formatter->at++;
}

// The cursor is just past the "%".
static void run_directive(Formatter *formatter) {
    if (*formatter->at == '%') {
        buffer_add_byte(&formatter->text, *formatter->at++);
        return;
    }
    Directive directive = {.position = NEXT_ARGUMENT, .precision = USUAL_PRECISION, .padding = ' '};
    if (!byte_is_letter(*formatter->at) && !read_modifiers(formatter, &directive)) return;
    if (*formatter->at == 'l') formatter->at++;
    const Value *value = take_value(formatter, directive.position);
    if (value) add_value(formatter, *value, &directive);
}

static void throw_for_missing(size_t required, size_t count, size_t leading_count) {
    if (leading_count == VALUES_FROM_ARRAY)
        throw_error(CLASS(ValueError), "The arguments array must contain %zu items, %zu given", required, count);
    else
        throw_error(CLASS(ArgumentCountError), "%zu arguments are required, %zu given", required + leading_count,
                    count + leading_count);
}

String *format_values(const String *format, const Value *values, size_t count, int leading_count) {
    Formatter formatter = {.at = format->bytes, .end = string_end(format), .values = values, .count = count};
    while (formatter.at < formatter.end && !has_thrown()) {
        const char *at = formatter.at, *end = formatter.end;
        char *start = buffer_reserve(&formatter.text, (size_t)(end - at)), *target = start;
        while (at < end && *at != '%') *target++ = *at++;
        formatter.text.length += (size_t)(target - start);
        if (at == end) break;
        formatter.at = at + 1;
        run_directive(&formatter);
    }
    if (formatter.required && !has_thrown()) throw_for_missing(formatter.required, count, (size_t)leading_count);
    if (!has_thrown()) return buffer_finish(&formatter.text);
    buffer_discard(&formatter.text);
    return NULL;
}

String *format_array(const String *format, const Array *values) {
    Value *list = heap_allocate((array_count(values) + 1) * sizeof *list);
    size_t count = 0;
    ARRAY_FOR_EACH(entry, values) list[count++] = value_retain(entry.value);
    String *text = format_values(format, list, count, VALUES_FROM_ARRAY);
    while (count) value_release(list[--count]);
    heap_free(list);
    return text;
}

static int64_t print(OWNED String *text) {
    if (!text) return 0;
    int64_t length = (int64_t)text->length;
    output_string(text);
    string_release(text);
    return length;
}

String *php_sprintf(String *format, Variadic values) { return format_values(format, values.values, values.count, 1); }
String *php_vsprintf(String *format, Array *values) { return format_array(format, values); }
int64_t php_printf(String *format, Variadic values) { return print(php_sprintf(format, values)); }
int64_t php_vprintf(String *format, Array *values) { return print(format_array(format, values)); }
