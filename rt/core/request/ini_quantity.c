// rt/core/request/ini_quantity.c: reads a setting's text as a flag or a number.
#include <errno.h>
#include <stdlib.h>

#include "rt/core/request/ini.h"
#include "rt/core/values/buffer.h"

bool ini_parse_bool(const String *value) {
    if (!value) return false;
    return string_is_caseless(value, "true") || string_is_caseless(value, "yes") || string_is_caseless(value, "on") ||
           strtol(value->bytes, NULL, 10) != 0;
}

static bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }
static bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

static int multiplier_shift(char byte) {
    const char *suffixes = "kmg", *found = byte ? strchr(suffixes, ascii_lower(byte)) : NULL;
    return found ? 10 * (int)(found - suffixes + 1) : 0;
}

static int base_of_prefix(char byte) {
    switch (ascii_lower(byte)) {
    case 'x': return 16;
    case 'o': return 8;
    case 'b': return 2;
    default: return 0;
    }
}

// Fills in a description, in which each @ stands for the next of `parts`: pairs of a start and an end.
static void describe(String **problem, const char *pattern, const char *const *parts) {
    if (!problem) return;
    Buffer text = {0};
    for (; *pattern; pattern++) {
        if (*pattern != '@') {
            buffer_add_byte(&text, *pattern);
            continue;
        }
        buffer_add_escaped(&text, parts[0], (size_t)(parts[1] - parts[0]));
        parts += 2;
    }
    buffer_add_c(&text, " for backwards compatibility");
    *problem = buffer_finish(&text);
}

#define DESCRIBE(problem, pattern, ...) describe(problem, pattern, (const char *const[]){__VA_ARGS__})
#define WHOLE(value) (value)->bytes, (value)->bytes + (value)->length

// Moves *digits past a prefix such as 0x and gives the base for strtoull, or -1 if the prefix is malformed.
static int read_base(const String *value, const char **digits, const char *end, String **problem) {
    const char *start = *digits;
    if (start[0] != '0' || start + 1 == end || is_digit(start[1]) || multiplier_shift(start[1])) return 0;
    int base = base_of_prefix(start[1]);
    if (!base) {
        DESCRIBE(problem, "Invalid prefix \"@\", interpreting as \"0\"", start, start + 2);
        return -1;
    }
    start = *digits += 2;
    if (start == end || is_space(*start) || *start == '+' || *start == '-' ||
        (*start == '0' && base_of_prefix(start[1]) && !(base == 16 && ascii_lower(start[1]) == 'b'))) {
        DESCRIBE(problem, "Invalid quantity \"@\": no digits after base prefix, interpreting as \"0\"", WHOLE(value));
        return -1;
    }
    return base;
}

// Applies the multiplier, if there is one, between `rest` and `end`. False if that text is malformed.
static bool read_multiplier(const String *value, const char *rest, const char *end, int *shift, String **problem) {
    while (rest < end && is_space(*rest)) rest++;
    *shift = rest == end ? 0 : multiplier_shift(end[-1]);
    if (rest == end || (*shift && rest == end - 1)) return true;
    if (*shift)
        DESCRIBE(problem, "Invalid quantity \"@\", interpreting as \"@@\"", WHOLE(value), value->bytes, rest, end - 1,
                 end);
    else
        DESCRIBE(problem, "Invalid quantity \"@\": unknown multiplier \"@\", interpreting as \"@\"", WHOLE(value),
                 end - 1, end, value->bytes, rest);
    return false;
}

int64_t ini_parse_quantity(const String *value, bool is_unsigned, String **problem) {
    if (!value) return 0;
    const char *digits = value->bytes, *end = digits + value->length;
    while (digits < end && is_space(*digits)) digits++;
    while (digits < end && is_space(end[-1])) end--;
    if (digits == end) return 0;
    bool is_negative = *digits == '-';
    if (is_negative || *digits == '+') digits++;
    int base = read_base(value, &digits, end, problem), shift;
    if (base < 0) return 0;

    char *rest = (char *)digits;
    errno = 0;
    uint64_t magnitude = base || is_digit(*digits) ? strtoull(digits, &rest, base) : 0;
    if (rest == digits) {
        DESCRIBE(problem, "Invalid quantity \"@\": no valid leading digits, interpreting as \"0\"", WHOLE(value));
        return 0;
    }
    bool is_saturated = errno == ERANGE, is_well_formed = read_multiplier(value, rest, end, &shift, problem);
    uint64_t largest = is_unsigned ? UINT64_MAX : (uint64_t)INT64_MAX + is_negative;
    bool is_unlimited = magnitude == 1 && !shift;  // -1 is allowed where the quantity is unsigned
    bool overflows = is_saturated || magnitude > largest >> shift || (is_unsigned && is_negative && !is_unlimited);
    if (overflows && is_well_formed)
        DESCRIBE(problem, "Invalid quantity \"@\": value is out of range, using overflow result", WHOLE(value));
    return (int64_t)((is_negative && !is_saturated ? -magnitude : magnitude) << shift);
}
