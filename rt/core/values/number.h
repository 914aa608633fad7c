// rt/core/values/number.h: numbers to text and back, as PHP spells them, whatever the locale.
#pragma once

#include "rt/core/values/buffer.h"

enum { INT_TEXT_SIZE = 21, SHORTEST_PRECISION = -1 };

// Writes the digits so that they end just before `end`, with no NUL, and returns their start.
char *int_to_text(int64_t integer, char *end);

// As PHP's %.*G: "1.0E+25", "-0", "INF", "NAN". SHORTEST_PRECISION gives the fewest digits that read back the same.
void buffer_add_float(Buffer *buffer, double real, int precision);
// As a (string) cast, which obeys the `precision` setting.
String *string_from_float(double real);

// The powers that a double holds exactly.
extern const double exact_powers_of_ten[23];

// A double has at most 767 significant digits.
enum { DECIMAL_DIGITS_SIZE = 770 };

// The magnitude of a finite float, as 0.DIGITS times ten to the power `point`. The digits end in NUL and have no
// trailing zeros. Zero, and whatever rounds to it, is the digit "0" with a point of 1.
typedef struct Decimal {
    int count, point;
    char digits[DECIMAL_DIGITS_SIZE];
} Decimal;

// The fewest digits that read back as `real`.
void decimal_shortest(Decimal *decimal, double real);
// Correctly rounded, ties to even: to `count` significant digits, or to `places` digits after the point (not negative).
void decimal_significant(Decimal *decimal, double real, int count);
void decimal_fixed(Decimal *decimal, double real, int places);

// As strtod() in the C locale, for decimal notation only: no white space, "inf", "nan" or hexadecimal. The text must
// end in a byte that cannot continue it. `end` may be NULL; *end is `text` if there is no number.
double parse_float(const char *text, const char **end);

typedef struct NumericPrefix {
    Value number;     // an int or float; undefined if the text does not start with a number
    bool is_whole;    // nothing but white space follows
    int8_t overflow;  // the sign of an integer that was too large, and so became a float; otherwise zero
} NumericPrefix;

// Reads leading white space and a decimal number. `bytes[length]` must be readable and not a digit.
NumericPrefix parse_numeric_prefix(const char *bytes, size_t length);
