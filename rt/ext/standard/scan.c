// rt/ext/standard/scan.c: sscanf(). Both the text and the format end at their first NUL.
#include <inttypes.h>
#include <stdlib.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/scan.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

typedef struct Conversion {
    bool is_suppressed, has_position;
    size_t position, width;
    char letter;
    ByteSet set;  // for "%[" and "%s"
} Conversion;

static bool refuse(const char *message) {
    throw_error(CLASS(ValueError), "%s", message);
    return false;
}

// The cursor is just past the "[". False if there is no "]".
static bool read_set(const char **cursor, ByteSet *set) {
    const char *at = *cursor;
    bool excludes = *at == '^';
    at += excludes;
    const char *end = *at ? strchr(at + 1, ']') : NULL;
    if (!end) return false;
    for (; at < end; at++) {
        unsigned char first = *at, last = first;
        if (at[1] == '-' && at + 2 < end) last = *(at += 2);
        for (unsigned byte = first < last ? first : last; byte <= (first < last ? last : first); byte++)
            byte_set_add(set, (unsigned char)byte);
    }
    for (size_t i = 0; excludes && i < LENGTH_OF(set->words); i++) set->words[i] = ~set->words[i];
    *cursor = end + 1;
    return true;
}

// Reads what is between the "%" and the letter.
static Conversion read_modifiers(const char **cursor) {
    Conversion conversion = {.is_suppressed = **cursor == '*'};
    char *after = (char *)*cursor + conversion.is_suppressed;
    if (byte_is_digit(*after)) conversion.width = strtoul(after, &after, 10);
    if (!conversion.is_suppressed && after > *cursor && *after == '$') {
        conversion.has_position = true;
        conversion.position = conversion.width - 1;
        conversion.width = byte_is_digit(*++after) ? strtoul(after, &after, 10) : 0;
    }
    *cursor = after + byte_is_one_of(*after, "lLh");
    return conversion;
}

static bool read_letter(const char **cursor, Conversion *conversion) {
    conversion->letter = *(*cursor)++;
    if (conversion->letter == '[') return read_set(cursor, &conversion->set) || refuse("Unmatched [ in format string");
    if (byte_is_one_of(conversion->letter, "ndDioxXufeEgsc")) return true;
    throw_error(CLASS(ValueError), "Bad scan conversion character \"%s", (char[]){conversion->letter, '"', 0});
    return false;
}

typedef struct Census {
    size_t variable_count, result_count;
    bool has_positional, has_sequential;
    Array *uses;  // by position
} Census;

static bool count_conversion(Census *census, const Conversion *conversion) {
    enum { MOST_POSITIONS = 255 };
    if (conversion->is_suppressed) return true;
    *(conversion->has_position ? &census->has_positional : &census->has_sequential) = true;
    if (census->has_positional && census->has_sequential)
        return refuse("cannot mix \"%\" and \"%n$\" conversion specifiers");
    size_t position = conversion->has_position ? conversion->position : census->result_count;
    if (conversion->has_position && position >= (census->variable_count ? census->variable_count : MOST_POSITIONS))
        return refuse("\"%n$\" argument index out of range");
    if (census->variable_count && position >= census->variable_count)
        return refuse("Different numbers of variable names and field specifiers");
    if (position >= census->result_count) census->result_count = position + 1;
    Value *uses = array_place_int(census->uses, (int64_t)position);
    *uses = value_int(value_to_int(*uses) + 1);
    return true;
}

static bool check_format(const char *at, Census *census) {
    while (*at) {
        if (*at++ != '%') continue;
        if (*at == '%') {
            at++;
            continue;
        }
        Conversion conversion = read_modifiers(&at);
        if (!count_conversion(census, &conversion) || !read_letter(&at, &conversion)) return false;
    }
    for (size_t i = 0; i < census->result_count || i < census->variable_count; i++) {
        const Value *uses = array_find_int(census->uses, (int64_t)i);
        if (uses && uses->integer > 1) return refuse("Variable is assigned by multiple \"%n$\" conversion specifiers");
        if (!uses && census->variable_count) return refuse("Variable is not assigned by any conversion specifiers");
    }
    return true;
}

typedef struct Scanner {
    const char *start, *at;
    bool ran_out;
} Scanner;

enum { NUMBER_SIZE = 64 };

static Value scan_integer(Scanner *scanner, const char *field, char letter) {
    const char *digits = field + byte_is_one_of(*field, "+-");
    int base = letter == 'i' ? 0 : letter == 'o' ? 8 : ascii_lower(letter) == 'x' ? 16 : 10;
    if (digit_value(*digits) >= (base ? base : 10)) {
        scanner->ran_out = !scanner->at[digits - field];
        return VALUE_UNDEFINED;
    }
    char *end;
    int64_t integer = letter == 'u' ? (int64_t)strtoull(field, &end, base) : strtoll(field, &end, base);
    scanner->at += end - field;
    return letter == 'u' && integer < 0 ? value_string(string_format("%" PRIu64, (uint64_t)integer))
                                        : value_int(integer);
}

static Value scan_number(Scanner *scanner, const Conversion *conversion) {
    char field[NUMBER_SIZE];
    size_t length = strnlen(scanner->at,
                            conversion->width && conversion->width < NUMBER_SIZE ? conversion->width : NUMBER_SIZE - 1);
    *bytes_put(field, scanner->at, length) = '\0';
    if (!byte_is_one_of(conversion->letter, "feEg")) return scan_integer(scanner, field, conversion->letter);
    const char *end;
    double real = parse_float(field, &end);
    scanner->at += end - field;
    if (end > field) return value_float(real);
    end += byte_is_one_of(*end, "+-");
    scanner->ran_out = !scanner->at[end - field + (*end == '.')];
    return VALUE_UNDEFINED;
}

// Undefined if the text does not match.
static Value scan_field(Scanner *scanner, const Conversion *conversion) {
    char letter = conversion->letter;
    if (letter == 'n') return value_int(scanner->at - scanner->start);
    while (letter != 'c' && letter != '[' && byte_is_space(*scanner->at)) scanner->at++;
    scanner->ran_out = !*scanner->at;
    if (scanner->ran_out) return VALUE_UNDEFINED;
    if (!byte_is_one_of(letter, "cs[")) return scan_number(scanner, conversion);
    const char *start = scanner->at;
    for (size_t room = conversion->width ? conversion->width
                       : letter == 'c'   ? 1
                                         : SIZE_MAX;
         room && *scanner->at; room--) {
        if (letter == '[' ? !byte_set_has(&conversion->set, *scanner->at) : byte_is_space(*scanner->at)) break;
        scanner->at++;
    }
    return letter == '[' && scanner->at == start ? VALUE_UNDEFINED : value_string(string_between(start, scanner->at));
}

// Returns how many conversions succeeded. Results go to the variables, or else into `results`.
static int64_t scan(Scanner *scanner, const char *format, Variadic variables, Array *results) {
    int64_t count = 0;
    for (size_t next = 0; *format;) {
        char byte = *format++;
        if (byte_is_space(byte)) {
            while (byte_is_space(*scanner->at)) scanner->at++;
        } else if (byte != '%' || *format == '%') {
            format += byte == '%';
            scanner->ran_out = !*scanner->at;
            if (*scanner->at++ != byte) break;
        } else {
            Conversion conversion = read_modifiers(&format);
            read_letter(&format, &conversion);
            Value value = scan_field(scanner, &conversion);
            if (value.tag == TAG_UNDEFINED) break;
            count++;
            if (conversion.has_position) next = conversion.position;
            if (conversion.is_suppressed)
                value_release(value);
            else if (results)
                array_set(results, key_int((int64_t)next++), value);
            else
                reference_assign(variables.values[next++].reference, value);
        }
    }
    return count;
}

Value scan_text(const String *text, const String *format, Variadic variables) {
    Census census = {.variable_count = variables.count, .uses = array_new(0)};
    bool is_valid = check_format(format->bytes, &census);
    array_release(census.uses);
    if (!is_valid) return VALUE_NULL;
    Array *results = variables.count ? NULL : array_new(census.result_count);
    for (size_t i = 0; results && i < census.result_count; i++) array_append(results, VALUE_NULL);
    Scanner scanner = {text->bytes, text->bytes, false};
    int64_t count = scan(&scanner, format->bytes, variables, results);
    if (count || !scanner.ran_out) return results ? value_array(results) : value_int(count);
    array_release(results);
    return variables.count ? value_int(-1) : VALUE_NULL;
}

Value php_sscanf(String *string, String *format, Variadic variables) { return scan_text(string, format, variables); }
