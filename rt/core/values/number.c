// rt/core/values/number.c: spells and reads numbers. The digits of floats come from decimal.c.
#include "rt/core/values/number.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>

#include "rt/core/memory/lifetime.h"
#include "rt/core/request/ini.h"

enum { EXACT_POWER_LIMIT = 22, EXACT_DIGIT_LIMIT = 15, ROUND_TRIP_DIGITS = 17, HUGE_EXPONENT = 100000 };

const double exact_powers_of_ten[EXACT_POWER_LIMIT + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

char *int_to_text(int64_t integer, char *end) {
    static const char pairs[] = "00010203040506070809101112131415161718192021222324252627282930313233343536373839"
                                "40414243444546474849505152535455565758596061626364656667686970717273747576777879"
                                "8081828384858687888990919293949596979899";
    uint64_t rest = integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
    for (; rest >= 100; rest /= 100) memcpy(end -= 2, pairs + rest % 100 * 2, 2);
    if (rest >= 10)
        memcpy(end -= 2, pairs + rest * 2, 2);
    else
        *--end = (char)('0' + rest);
    if (integer < 0) *--end = '-';
    return end;
}

static void add_scientific(Buffer *buffer, const Decimal *decimal) {
    buffer_add_byte(buffer, decimal->digits[0]);
    buffer_add_byte(buffer, '.');
    buffer_add_c(buffer, decimal->count > 1 ? decimal->digits + 1 : "0");
    buffer_add_c(buffer, decimal->point > 0 ? "E+" : "E");
    buffer_add_int(buffer, decimal->point - 1);
}

static void add_positional(Buffer *buffer, const Decimal *decimal) {
    size_t count = (size_t)decimal->count, point = (size_t)abs(decimal->point);
    if (decimal->point <= 0) {
        buffer_add(buffer, "0.000", 2 + point);
        buffer_add(buffer, decimal->digits, count);
    } else if (count <= point) {
        buffer_add(buffer, decimal->digits, count);
        buffer_add_repeated(buffer, '0', point - count);
    } else {
        buffer_add(buffer, decimal->digits, point);
        buffer_add_byte(buffer, '.');
        buffer_add(buffer, decimal->digits + point, count - point);
    }
}

void buffer_add_float(Buffer *buffer, double real, int precision) {
    if (!isfinite(real)) {
        buffer_add_c(buffer, isnan(real) ? "NAN" : real > 0 ? "INF" : "-INF");
        return;
    }
    Decimal decimal;
    int width = precision < 0 ? ROUND_TRIP_DIGITS : precision ? precision : 1;
    if (precision < 0)
        decimal_shortest(&decimal, real);
    else
        decimal_significant(&decimal, real, width);
    if (signbit(real)) buffer_add_byte(buffer, '-');
    (decimal.point < -3 || decimal.point > width ? add_scientific : add_positional)(buffer, &decimal);
}

String *string_from_float(double real) {
    Buffer buffer = {0};
    buffer_add_float(&buffer, real, (int)ini_int(INI_PRECISION));
    return buffer_finish(&buffer);
}

static bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
static bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

static const char *read_exponent(const char *text, int64_t *exponent) {
    if (ascii_lower(*text) != 'e') return text;
    const char *digit = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!is_digit(*digit)) return text;
    int64_t magnitude = 0;
    for (; is_digit(*digit); digit++)
        if (magnitude < HUGE_EXPONENT) magnitude = magnitude * 10 + (*digit - '0');
    *exponent += text[1] == '-' ? -magnitude : magnitude;
    return digit;
}

static double parse_with_library(const char *text) {
    static PER_PROCESS locale_t plain;
    if (!plain) plain = newlocale(LC_ALL_MASK, "C", NULL);
    return strtod_l(text, NULL, plain);
}

double parse_float(const char *text, const char **end) {
    const char *start = text + (*text == '-' || *text == '+'), *next = start;
    if (!is_digit(*start) && !(*start == '.' && is_digit(start[1]))) {
        if (end) *end = text;
        return 0;
    }
    uint64_t mantissa = 0;
    int64_t exponent = 0;
    for (; is_digit(*next); next++) mantissa = mantissa * 10 + (uint64_t)(*next - '0');
    int64_t count = next - start;
    if (*next == '.')
        for (next++; is_digit(*next); next++, exponent--, count++) mantissa = mantissa * 10 + (uint64_t)(*next - '0');
    next = read_exponent(next, &exponent);
    if (end) *end = next;
    if (count > EXACT_DIGIT_LIMIT || llabs(exponent) > EXACT_POWER_LIMIT) return parse_with_library(text);
    // Both operands are exact, so the one rounding is the right one.
    double scale = exact_powers_of_ten[llabs(exponent)];
    double magnitude = exponent < 0 ? (double)mantissa / scale : (double)mantissa * scale;
    return *text == '-' ? -magnitude : magnitude;
}

NumericPrefix parse_numeric_prefix(const char *bytes, size_t length) {
    const char *end = bytes + length, *start = bytes;
    while (start < end && is_space(*start)) start++;
    NumericPrefix prefix = {0};
    if (start == end) return prefix;
    bool is_negative = *start == '-', overflows = false;
    const char *digits = start + (is_negative || *start == '+'), *next = digits;
    uint64_t magnitude = 0;
    for (; is_digit(*next); next++) {
        overflows |= __builtin_mul_overflow(magnitude, 10, &magnitude);
        overflows |= __builtin_add_overflow(magnitude, (uint64_t)(*next - '0'), &magnitude);
    }
    overflows |= magnitude > (uint64_t)INT64_MAX + is_negative;
    if (next > digits) prefix.number = value_int((int64_t)(is_negative ? -magnitude : magnitude));
    if (overflows || (next < end && (*next == '.' || ascii_lower(*next) == 'e'))) {
        const char *float_end;
        double real = parse_float(start, &float_end);
        if (overflows && float_end == next) prefix.overflow = is_negative ? -1 : 1;
        if (overflows || float_end > next) {
            prefix.number = value_float(real);
            next = float_end;
        }
    }
    if (prefix.number.tag == TAG_UNDEFINED) return prefix;
    while (next < end && is_space(*next)) next++;
    prefix.is_whole = next >= end;
    return prefix;
}
