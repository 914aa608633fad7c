// rt/ext/standard/radix.c: numbers in other bases.
#include <inttypes.h>
#include <math.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

static char prefix_letter(int base) { return (char)(base == 16 ? 'x' : base == 8 ? 'o' : base == 2 ? 'b' : '\0'); }

// An int, or a float if it is too large.
static Value parse_digits(const String *text, int base) {
    const char *at = text->bytes, *end = string_end(text);
    while (at < end && byte_is_space(*at)) at++;
    while (at < end && byte_is_space(end[-1])) end--;
    if (end - at >= 2 && at[0] == '0' && prefix_letter(base) && ascii_lower(at[1]) == prefix_letter(base)) at += 2;
    Value number = value_int(0);
    bool has_ignored = false;
    for (; at < end; at++) {
        int digit = digit_value(*at);
        int64_t next;
        if (digit >= base)
            has_ignored = true;
        else if (number.tag == TAG_INT && !__builtin_mul_overflow(number.integer, base, &next) &&
                 !__builtin_add_overflow(next, digit, &next))
            number.integer = next;
        else
            number = value_float(value_to_float(number) * base + digit);
    }
    if (has_ignored) raise_deprecated("Invalid characters passed for attempted conversion, these have been ignored");
    return number;
}

INLINE String *spell_int(int64_t integer, unsigned base) {
    char digits[64], *end = digits + sizeof digits;
    return string_between(unsigned_to_text((uint64_t)integer, base, LOWER_DIGITS, end), end);
}

static String *spell_float(double real, int base) {
    if (isinf(real)) {
        throw_error(CLASS(ValueError), "An infinite value cannot be converted to base %d", base);
        return NULL;
    }
    char digits[64], *end = digits + sizeof digits, *start = end;
    do *--start = LOWER_DIGITS[(int)fmod(real, base)];
    while (start > digits && (real = floor(real / base)) >= 1);
    return string_between(start, end);
}

Value php_bindec(String *digits) { return parse_digits(digits, 2); }
Value php_octdec(String *digits) { return parse_digits(digits, 8); }
Value php_hexdec(String *digits) { return parse_digits(digits, 16); }
String *php_decbin(int64_t number) { return spell_int(number, 2); }
String *php_decoct(int64_t number) { return spell_int(number, 8); }
String *php_dechex(int64_t number) { return spell_int(number, 16); }

static bool check_base(int64_t base, uint32_t position) {
    if (base >= 2 && base <= 36) return true;
    throw_argument_error(CLASS(ValueError), position, "must be between 2 and 36 (inclusive)");
    return false;
}

String *php_base_convert(String *digits, int64_t from_base, int64_t to_base) {
    if (!check_base(from_base, 2) || !check_base(to_base, 3)) return NULL;
    Value number = parse_digits(digits, (int)from_base);
    return number.tag == TAG_INT ? spell_int(number.integer, (unsigned)to_base)
                                 : spell_float(number.real, (int)to_base);
}
