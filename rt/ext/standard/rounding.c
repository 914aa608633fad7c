// rt/ext/standard/rounding.c: round() and number_format().
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/rounding.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

Rounding rounding_of_case(const Object *mode) {
    static const char *const names[] = {
        [ROUND_HALF_AWAY_FROM_ZERO] = "HalfAwayFromZero",
        [ROUND_HALF_TOWARDS_ZERO] = "HalfTowardsZero",
        [ROUND_HALF_EVEN] = "HalfEven",
        [ROUND_HALF_ODD] = "HalfOdd",
        [ROUND_POSITIVE_INFINITY] = "PositiveInfinity",
        [ROUND_NEGATIVE_INFINITY] = "NegativeInfinity",
        [ROUND_TOWARDS_ZERO] = "TowardsZero",
        [ROUND_AWAY_FROM_ZERO] = "AwayFromZero",
    };
    Rounding rounding = ROUND_HALF_AWAY_FROM_ZERO;
    while (!string_is(mode->slots[0].string, names[rounding])) rounding++;
    return rounding;
}

bool rounding_goes_away(Rounding mode, Remainder remainder) {
    int order = remainder.half_order;
    switch (mode) {
    case ROUND_HALF_AWAY_FROM_ZERO: return order >= 0;
    case ROUND_HALF_TOWARDS_ZERO: return order > 0;
    case ROUND_HALF_EVEN: return order > 0 || (order == 0 && remainder.follows_odd_digit);
    case ROUND_HALF_ODD: return order > 0 || (order == 0 && !remainder.follows_odd_digit);
    case ROUND_POSITIVE_INFINITY: return !remainder.is_zero && !remainder.is_negative;
    case ROUND_NEGATIVE_INFINITY: return !remainder.is_zero && remainder.is_negative;
    case ROUND_AWAY_FROM_ZERO: return !remainder.is_zero;
    default: return false;
    }
}

static const double exact_powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                      1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static double unscale(double units, double power, int places) { return places > 0 ? units / power : units * power; }

// Rounds the decimal that the float stands for: 1.005 is a tie, because 100.5 hundredths give that very float.
static double round_to_places(double real, int places, Rounding mode) {
    if (!isfinite(real) || real == 0) return real;
    bool is_exact = (size_t)abs(places) < LENGTH_OF(exact_powers);
    double power = is_exact ? exact_powers[abs(places)] : pow(10, abs(places)), magnitude = fabs(real);
    double units = floor(unscale(magnitude, power, -places));
    if (unscale(units + 1, power, places) == magnitude) units++;
    if (units >= 1e16) return real;
    double half = unscale(units + 0.5, power, places);
    units += rounding_goes_away(mode, (Remainder){.is_negative = real < 0,
                                                  .is_zero = !(magnitude > unscale(units, power, places)),
                                                  .follows_odd_digit = (int64_t)units & 1,
                                                  .half_order = (magnitude > half) - (magnitude < half)});
    if (is_exact) return copysign(unscale(units, power, places), real);
    char text[48];
    snprintf(text, sizeof text, "%.0fe%d", units, -places);
    double rounded = parse_float(text, NULL);
    return isfinite(rounded) ? copysign(rounded, real) : real;
}

static int clamp_places(int64_t places) {
    return places > INT_MAX ? INT_MAX : places < -INT_MAX ? -INT_MAX : (int)places;
}

double php_round(Value number, int64_t precision, Value mode) {
    int64_t rounding = mode.tag == TAG_OBJECT ? rounding_of_case(mode.object) : mode.integer;
    if (rounding < ROUND_HALF_AWAY_FROM_ZERO || rounding > ROUND_AWAY_FROM_ZERO) {
        throw_argument_error(CLASS(ValueError), 3, "must be a valid rounding mode (RoundingMode::*)");
        return 0;
    }
    if (number.tag == TAG_INT && precision >= 0) return (double)number.integer;
    double real = number.tag == TAG_INT ? (double)number.integer : number.real;
    return round_to_places(real, clamp_places(precision), (Rounding)rounding);
}

static void decimal_of_int(Decimal *decimal, int64_t integer, int places) {
    enum { MOST_DIGITS = 19 };
    uint64_t magnitude = places < -MOST_DIGITS ? 0 : int_magnitude(integer);
    if (places < 0 && magnitude) {
        uint64_t unit = (uint64_t)exact_powers[-places], rest = magnitude % unit;
        magnitude += (rest >= unit / 2 ? unit : 0) - rest;
    }
    char digits[INT_TEXT_SIZE], *end = digits + sizeof digits;
    char *start = unsigned_to_text(magnitude, 10, LOWER_DIGITS, end);
    decimal->count = decimal->point = (int)(end - start);
    bytes_copy(decimal->digits, start, (size_t)decimal->count);
}

static char digit_at(const Decimal *decimal, int64_t position) {
    return (char)(position >= 0 && position < decimal->count ? decimal->digits[position] : '0');
}

static String *group_digits(const Decimal *decimal, bool is_negative, size_t places, const String *point,
                            const String *separator) {
    size_t whole = decimal->point > 0 ? (size_t)decimal->point : 1;
    size_t length = is_negative + whole + (places ? point->length + places : 0);
    String *text = string_allocate(heap_checked_size((whole - 1) / 3, separator->length, length));
    char *target = text->bytes;
    if (is_negative) *target++ = '-';
    for (size_t left = whole; left; left--) {
        *target++ = digit_at(decimal, decimal->point - (int64_t)left);
        if (left > 1 && left % 3 == 1) target = bytes_put(target, separator->bytes, separator->length);
    }
    if (places) target = bytes_put(target, point->bytes, point->length);
    for (size_t i = 0; i < places; i++) *target++ = digit_at(decimal, decimal->point + (int64_t)i);
    return text;
}

// The signature says float, but an int keeps all its digits. Undefined after throwing.
static Value admit_number(Value value) {
    const Frame *caller = request.frame->caller;
    bool is_strict = caller && frame_code(caller)->flags & CODE_STRICT_TYPES;
    if (value.tag == TAG_NULL && !is_strict) {
        builtin_deprecated("Passing null to parameter #1 ($num) of type float is deprecated");
        return value_int(0);
    }
    Value number = value_retain(value);
    if (coerce_scalar(TYPE_NUMBER, &number, is_strict)) return number;
    value_release(number);
    if (!has_thrown())
        throw_argument_error(CLASS(TypeError), 1, "must be of type int|float, %s given", value_name(value));
    return VALUE_UNDEFINED;
}

String *php_number_format(Value number, int64_t decimals, String *decimal_separator, String *thousands_separator) {
    enum { MOST_PLACES = 318 };
    if (!value_is_number(number) && (number = admit_number(number)).tag == TAG_UNDEFINED) return NULL;
    if (number.tag == TAG_FLOAT && fabs(number.real) >= 0x1p52 && float_fits_int(number.real))
        number = value_int((int64_t)number.real);
    int places = clamp_places(decimals), shown = places > 0 ? places : 0;
    Decimal decimal;
    if (number.tag == TAG_INT) {
        decimal_of_int(&decimal, number.integer, places);
    } else {
        if (!isfinite(number.real)) return string_from_c(isnan(number.real) ? "nan" : "inf");
        double rounded = round_to_places(number.real, places, ROUND_HALF_AWAY_FROM_ZERO);
        decimal_fixed(&decimal, rounded, shown < MOST_PLACES ? shown : MOST_PLACES);
    }
    bool is_negative = decimal.digits[0] != '0' && (number.tag == TAG_INT ? number.integer < 0 : number.real < 0);
    return group_digits(&decimal, is_negative, (size_t)shown, decimal_separator ? decimal_separator : LITERAL("."),
                        thousands_separator ? thousands_separator : LITERAL(","));
}
