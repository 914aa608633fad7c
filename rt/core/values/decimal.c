// rt/core/values/decimal.c: the decimal digits of floats.
//
// Floats of ordinary size are scaled exactly in 128-bit integers. The C library, which is exact too but ten times
// slower, does the rest.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "rt/core/values/number.h"

typedef unsigned __int128 Wide;

enum {
    MANTISSA_BITS = 52,
    EXPONENT_BIAS = 1075,
    MOST_PLACES = 27,  // 5 to this power fits in 64 bits
    UNIQUE_DIGITS = 15,
    ROUND_TRIP_DIGITS = 17,
    MOST_DECIMAL_PLACES = 1074,
    MOST_INTEGER_DIGITS = 309,
};

// A float times a power of ten, rounded to an integer.
typedef struct Scaled {
    int64_t digits;
    bool reads_back;
} Scaled;

static uint64_t power_of_five(int exponent) {
    uint64_t power = 1;
    for (uint64_t base = 5; exponent; exponent >>= 1, base *= base)
        if (exponent & 1) power *= base;
    return power;
}

// False if 128 bits are not enough. `magnitude` is positive.
static bool scale(double magnitude, int places, Scaled *scaled) {
    if (places < 0 || places > MOST_PLACES) return false;
    uint64_t bits = value_float(magnitude).bits, hidden_bit = (uint64_t)1 << MANTISSA_BITS;
    uint64_t mantissa = (bits & (hidden_bit - 1)) | hidden_bit, last_place = power_of_five(places);
    int shift = EXPONENT_BIAS - (int)(bits >> MANTISSA_BITS) - places;
    if (shift <= 0 || shift >= 126) return false;
    Wide exact = (Wide)mantissa * last_place, unit = (Wide)1 << shift, digits = exact >> shift;
    Wide error = exact & (unit - 1);
    if (digits >= INT64_MAX) return false;
    bool rounds_up = 2 * error > unit || (2 * error == unit && (digits & 1));
    // The next float below a power of two is half as far away.
    Wide weighed_error = rounds_up ? 2 * (unit - error) : mantissa == hidden_bit ? 4 * error : 2 * error;
    *scaled = (Scaled){.digits = (int64_t)digits + rounds_up, .reads_back = weighed_error < last_place};
    return true;
}

static void finish(Decimal *decimal) {
    while (decimal->count && decimal->digits[decimal->count - 1] == '0') decimal->count--;
    if (!decimal->count) {
        decimal->digits[0] = '0';
        decimal->count = decimal->point = 1;
    }
    decimal->digits[decimal->count] = '\0';
}

static void set_scaled(Decimal *decimal, int64_t digits, int places) {
    char text[INT_TEXT_SIZE], *end = text + sizeof text, *start = int_to_text(digits, end);
    decimal->count = (int)(end - start);
    decimal->point = decimal->count - places;
    bytes_copy(decimal->digits, start, (size_t)decimal->count);
    finish(decimal);
}

// `format` takes a precision and a float. Any locale's decimal point is understood.
static void set_printed(Decimal *decimal, const char *format, int precision, double magnitude) {
    char text[MOST_INTEGER_DIGITS + MOST_DECIMAL_PLACES + 16], *next = text;
    snprintf(text, sizeof text, format, precision, magnitude);
    decimal->count = 0;
    decimal->point = (int)strspn(text, "0123456789");
    for (; *next && *next != 'e'; next++) {
        if (*next == '0' && !decimal->count)
            decimal->point--;
        else if (*next >= '0' && *next <= '9' && decimal->count < DECIMAL_DIGITS_SIZE - 1)
            decimal->digits[decimal->count++] = *next;
    }
    if (*next) decimal->point += (int)strtol(next + 1, NULL, 10);
    finish(decimal);
}

// How many places give `count` significant digits, or -1 if the float is too large or small for scale().
static int places_for(double magnitude, int count) {
    enum { SHIFT = 10 };
    if (!(magnitude >= 1e-10 && magnitude < 1e17) || count > ROUND_TRIP_DIGITS) return -1;
    int point = 1;
    if (magnitude >= 1) {
        while (magnitude >= exact_powers_of_ten[point]) point++;
        return count - point;
    }
    // fma() gives the exact sign of the difference, where a rounded product could reach the power from below.
    point = 0;
    while (point > -SHIFT) {
        double product = magnitude * exact_powers_of_ten[1 - point];
        if (product > 1 || (product == 1 && fma(magnitude, exact_powers_of_ten[1 - point], -1) >= 0)) break;
        point--;
    }
    return count - point;
}

void decimal_significant(Decimal *decimal, double real, int count) {
    double magnitude = fabs(real);
    int places = places_for(magnitude, count);
    Scaled scaled = {0};
    if (magnitude == 0 || scale(magnitude, places, &scaled))
        set_scaled(decimal, scaled.digits, places);
    else
        set_printed(decimal, "%.*e", (count < DECIMAL_DIGITS_SIZE ? count : DECIMAL_DIGITS_SIZE) - 1, magnitude);
}

void decimal_fixed(Decimal *decimal, double real, int places) {
    double magnitude = fabs(real);
    Scaled scaled = {0};
    if (magnitude == 0 || scale(magnitude, places, &scaled))
        set_scaled(decimal, scaled.digits, places);
    else
        set_printed(decimal, "%.*f", places < MOST_DECIMAL_PLACES ? places : MOST_DECIMAL_PLACES, magnitude);
}

static double read_back(const Decimal *decimal) {
    char text[2 * INT_TEXT_SIZE];
    snprintf(text, sizeof text, "%.*se%d", ROUND_TRIP_DIGITS, decimal->digits, decimal->point - decimal->count);
    return parse_float(text, NULL);
}

static void search_shortest(Decimal *decimal, double magnitude) {
    for (int count = isnormal(magnitude) ? UNIQUE_DIGITS : 1; count < ROUND_TRIP_DIGITS; count++) {
        decimal_significant(decimal, magnitude, count);
        double nearest = read_back(decimal);
        if (nearest == magnitude) return;
        if (nearest > magnitude || decimal->count < count) continue;
        // At a power of two, digits that are further away but above may read back when the nearest do not.
        set_scaled(decimal, strtoll(decimal->digits, NULL, 10) + 1, count - decimal->point);
        if (read_back(decimal) == magnitude) return;
    }
    decimal_significant(decimal, magnitude, ROUND_TRIP_DIGITS);
}

void decimal_shortest(Decimal *decimal, double real) {
    double magnitude = fabs(real);
    if (magnitude < 1e15 && magnitude == (double)(int64_t)magnitude) {
        set_scaled(decimal, (int64_t)magnitude, 0);
        return;
    }
    bool is_power_of_two = !(value_float(magnitude).bits << (64 - MANTISSA_BITS));
    Scaled scaled;
    for (int places = places_for(magnitude, UNIQUE_DIGITS); scale(magnitude, places, &scaled); places++) {
        if (scaled.reads_back) {
            set_scaled(decimal, scaled.digits, places);
            return;
        }
        if (is_power_of_two) break;
    }
    search_shortest(decimal, magnitude);
}
