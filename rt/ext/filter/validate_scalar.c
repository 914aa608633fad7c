// rt/ext/filter/validate_scalar.c: numbers, truth values and text that matches a pattern.
#include <math.h>

#include "rt/ext/filter/filter.h"
#include "rt/ext/pcre/pattern.h"

typedef struct Trimmed {
    const char *at, *end;
} Trimmed;

static bool is_blank(char byte) { return byte_is_space(byte) && byte != '\f'; }

static Trimmed trimmed(const String *text) {
    Trimmed part = {text->bytes, string_end(text)};
    while (is_blank(*part.at)) part.at++;
    while (part.end > part.at && is_blank(part.end[-1])) part.end--;
    return part;
}

static bool read_magnitude(Trimmed digits, unsigned base, uint64_t *magnitude) {
    *magnitude = 0;
    for (const char *at = digits.at; at < digits.end; at++)
        if ((unsigned)digit_value(*at) >= base || __builtin_mul_overflow(*magnitude, base, magnitude) ||
            __builtin_add_overflow(*magnitude, (unsigned)digit_value(*at), magnitude))
            return false;
    return digits.at < digits.end;
}

// Hexadecimal and octal numbers may use all 64 bits.
static bool read_int(Trimmed part, const Criteria *criteria, uint64_t *bits) {
    const char *at = part.at;
    if (part.end - at > 1 && at[0] == '0') {
        char mark = ascii_lower(at[1]);
        if (mark == 'x')
            return HAS_FLAG(criteria, FLAG_ALLOW_HEX) && read_magnitude((Trimmed){at + 2, part.end}, 16, bits);
        return HAS_FLAG(criteria, FLAG_ALLOW_OCTAL) &&
               read_magnitude((Trimmed){at + 1 + (mark == 'o'), part.end}, 8, bits);
    }
    bool is_negative = *at == '-';
    part.at += is_negative || *at == '+';
    if ((*part.at == '0' && part.end - part.at > 1) || !read_magnitude(part, 10, bits) ||
        *bits > (uint64_t)INT64_MAX + is_negative)
        return false;
    if (is_negative) *bits = -*bits;
    return true;
}

Value validate_int(String *text, const Criteria *criteria) {
    Value least = criteria_option(criteria, "min_range"), most = criteria_option(criteria, "max_range");
    uint64_t bits;
    if (!read_int(trimmed(text), criteria, &bits)) return VALUE_UNDEFINED;
    int64_t number = (int64_t)bits;
    return (least.tag && number < value_to_int(least)) || (most.tag && number > value_to_int(most)) ? VALUE_UNDEFINED
                                                                                                    : value_int(number);
}

Value validate_bool(String *text, UNUSED const Criteria *criteria) {
    Trimmed part = trimmed(text);
    size_t length = (size_t)(part.end - part.at);
    static const char *const words[][2] = {{"", NULL},     {"0", "1"},     {"no", "on"},
                                           {"off", "yes"}, {NULL, "true"}, {"false", NULL}};
    for (int truth = 0; length < LENGTH_OF(words) && truth < 2; truth++)
        if (words[length][truth] && !bytes_compare_caseless(part.at, length, words[length][truth], length))
            return value_bool(truth);
    return VALUE_UNDEFINED;
}

static size_t copy_digits(Trimmed *part, Buffer *plain) {
    const char *start = part->at;
    while (part->at < part->end && byte_is_digit(*part->at)) buffer_add_byte(plain, *part->at++);
    return (size_t)(part->at - start);
}

static void copy_sign(Trimmed *part, Buffer *plain) {
    if (*part->at == '+' || *part->at == '-') buffer_add_byte(plain, *part->at++);
}

// Rewrites the number as PHP spells them. False if the text is something else.
static bool copy_float(Trimmed part, char point, const char *separators, Buffer *plain) {
    copy_sign(&part, plain);
    size_t count = copy_digits(&part, plain);
    for (bool is_first = true; part.at < part.end && *part.at != point && byte_is_one_of(*part.at, separators);
         is_first = false) {
        part.at++;
        if ((is_first && (count < 1 || count > 3)) || copy_digits(&part, plain) != 3) return false;
    }
    if (part.at < part.end && *part.at == point) {
        part.at++;
        buffer_add_byte(plain, '.');
        copy_digits(&part, plain);
    }
    if (part.at < part.end && ascii_lower(*part.at) == 'e') {
        buffer_add_byte(plain, *part.at++);
        copy_sign(&part, plain);
        copy_digits(&part, plain);
    }
    return part.at == part.end;
}

static Value refuse_option(const char *name, const char *problem) {
    throw_error(CLASS(ValueError), "%s(): \"%s\" option %s", request.frame->function->name->bytes, name, problem);
    return VALUE_UNDEFINED;
}

Value validate_float(String *text, const Criteria *criteria) {
    Value point = criteria_option(criteria, "decimal"), thousand = criteria_option(criteria, "thousand");
    if (point.tag == TAG_STRING && point.string->length != 1)
        return refuse_option("decimal", "must be one character long");
    if (thousand.tag == TAG_STRING && !thousand.string->length) return refuse_option("thousand", "must not be empty");
    const char *separators = !HAS_FLAG(criteria, FLAG_ALLOW_THOUSAND) ? ""
                             : thousand.tag == TAG_STRING             ? thousand.string->bytes
                                                                      : "',.";
    Buffer buffer = {0};
    bool is_valid =
        copy_float(trimmed(text), point.tag == TAG_STRING ? point.string->bytes[0] : '.', separators, &buffer);
    String *plain = buffer_finish(&buffer);
    NumericPrefix prefix = parse_numeric_prefix(plain->bytes, plain->length);
    double number = value_to_float(prefix.number);
    bool has_underflowed = number == 0 && strpbrk(plain->bytes, "123456789");
    string_release(plain);
    Value least = criteria_option(criteria, "min_range"), most = criteria_option(criteria, "max_range");
    is_valid = is_valid && prefix.number.tag && prefix.is_whole && isfinite(number) && !has_underflowed &&
               !(least.tag && number < value_to_float(least)) && !(most.tag && number > value_to_float(most));
    return is_valid ? value_float(number) : VALUE_UNDEFINED;
}

Value validate_regexp(String *text, const Criteria *criteria) {
    Value source = criteria_option(criteria, "regexp");
    if (source.tag != TAG_STRING) return refuse_option("regexp", "is missing");
    Pattern *pattern = pattern_compile(source.string);
    if (!pattern) return VALUE_UNDEFINED;
    bool is_match = pattern_matches(pattern, text);
    pattern_release(pattern);
    return accepted_if(is_match, text);
}
