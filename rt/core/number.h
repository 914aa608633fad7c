// rt/core/number.h: numbers to text and back, as PHP spells them, whatever the locale.
#pragma once

#include "rt/core/buffer.h"

enum { INT_TEXT_SIZE = 21, SHORTEST_PRECISION = -1 };

// Writes the digits so that they end just before `end`, with no NUL, and returns their start.
char *int_to_text(int64_t integer, char *end);

// As PHP's %.*G: "1.0E+25", "-0", "INF", "NAN". SHORTEST_PRECISION gives the fewest digits that read back the same.
void buffer_add_float(Buffer *buffer, double real, int precision);
// As a (string) cast, which obeys the `precision` setting.
String *string_from_float(double real);

typedef struct NumericPrefix {
    Value number;     // an int or float; undefined if the text does not start with a number
    bool is_whole;    // nothing but white space follows
    int8_t overflow;  // the sign of an integer that was too large, and so became a float; otherwise zero
} NumericPrefix;

// Reads leading white space and a decimal number. `bytes[length]` must be readable and not a digit.
NumericPrefix parse_numeric_prefix(const char *bytes, size_t length);
