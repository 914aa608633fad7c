// rt/ext/bcmath/big_decimal.h: decimal numbers of any length. Results are cut off, not rounded, and are owned.
//
// Numbers come and go as text, so they stay in decimal for whatever takes linear time there. GMP does the rest.
#pragma once

#include "rt/ext/api.h"
#include "rt/ext/standard/rounding.h"

// The digits, as an integer, over ten to the power `scale`.
typedef struct BigDecimal {
    String *digits;  // without leading zeros, so empty for zero; NULL if there is no number, which releasing allows
    size_t scale;
    bool is_negative;  // never zero
} BigDecimal;

INLINE void big_release(BigDecimal *number) { string_release(number->digits); }
// For a variable that is released at the end of its block.
#define SCOPED __attribute__((cleanup(big_release)))
INLINE bool big_is_zero(BigDecimal number) { return !number.digits->length; }

// Has no digits if the text is malformed.
BigDecimal big_parse(const String *text);
BigDecimal big_from_int(int64_t integer);
// With exactly `scale` places.
String *big_to_string(BigDecimal number, size_t scale);
BigDecimal big_rescale(BigDecimal number, size_t scale);
// The fewest places that hold it.
size_t big_least_scale(BigDecimal number);
// A negative precision rounds to tens, hundreds and so on.
BigDecimal big_round(BigDecimal number, int64_t precision, Rounding mode);

// On the first `scale` places.
int big_compare(BigDecimal left, BigDecimal right, size_t scale);
BigDecimal big_add(BigDecimal left, BigDecimal right);
BigDecimal big_subtract(BigDecimal left, BigDecimal right);
BigDecimal big_multiply(BigDecimal left, BigDecimal right);

// These have no digits after throwing.
BigDecimal big_divide(BigDecimal dividend, BigDecimal divisor, size_t scale);
BigDecimal big_remainder(BigDecimal dividend, BigDecimal divisor);
BigDecimal big_power(BigDecimal base, int64_t exponent, size_t scale);
// Of a number that is not negative.
BigDecimal big_square_root(BigDecimal number, size_t scale);
// Of integers, with an exponent that is not negative.
BigDecimal big_power_modulo(BigDecimal base, BigDecimal exponent, BigDecimal modulus);

// False after throwing PHP's error for argument `position` (from 1). Null gives `otherwise`.
bool bcmath_scale_argument(Value given, uint32_t position, size_t otherwise, size_t *scale);
bool bcmath_precision_argument(int64_t precision, uint32_t position);
// NULL if it can be an exponent, and otherwise what is wrong with it.
const char *bcmath_read_exponent(BigDecimal number, int64_t *exponent);
