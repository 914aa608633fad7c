// rt/ext/standard/rounding.h: PHP's rounding modes.
#pragma once

#include "rt/core/values/value.h"

// Numbered as round() accepts them.
typedef enum Rounding {
    ROUND_HALF_AWAY_FROM_ZERO = 1,
    ROUND_HALF_TOWARDS_ZERO,
    ROUND_HALF_EVEN,
    ROUND_HALF_ODD,
    ROUND_POSITIVE_INFINITY,
    ROUND_NEGATIVE_INFINITY,
    ROUND_TOWARDS_ZERO,
    ROUND_AWAY_FROM_ZERO,
} Rounding;

Rounding rounding_of_case(const Object *mode);

// What is known of a number whose last digits are being dropped.
typedef struct Remainder {
    bool is_negative, is_zero;
    bool follows_odd_digit;
    int half_order;  // how the dropped part compares with one half
} Remainder;

// Whether the magnitude goes up by one.
bool rounding_goes_away(Rounding mode, Remainder remainder);
