// rt/core/values/arithmetic.h: PHP's binary operators, and ++ and --. After throwing they return null.
#pragma once

#include "rt/core/values/value.h"

typedef enum Arithmetic {
    ARITHMETIC_ADD,
    ARITHMETIC_SUBTRACT,
    ARITHMETIC_MULTIPLY,
    ARITHMETIC_DIVIDE,
    ARITHMETIC_MODULO,
    ARITHMETIC_POWER,
    ARITHMETIC_SHIFT_LEFT,
    ARITHMETIC_SHIFT_RIGHT,
    ARITHMETIC_BIT_AND,
    ARITHMETIC_BIT_OR,
    ARITHMETIC_BIT_XOR,
    ARITHMETIC_CONCAT,
    // These have no right operand.
    ARITHMETIC_INCREMENT,
    ARITHMETIC_DECREMENT,
    ARITHMETIC_BIT_NOT,
} Arithmetic;

const char *arithmetic_symbol(Arithmetic operation);
Value arithmetic(Arithmetic operation, Value left, Value right);
// INT64_MIN if the power is a float. It never warns.
int64_t int_power_or_least(int64_t base, int64_t exponent);
INLINE Value values_add(Value left, Value right) { return arithmetic(ARITHMETIC_ADD, left, right); }
INLINE Value values_multiply(Value left, Value right) { return arithmetic(ARITHMETIC_MULTIPLY, left, right); }
// `left + right`, made in place if `left` is unshared.
Array *array_union(OWNED Array *left, const Array *right);
// What ++ makes of a string that is not numeric.
String *string_successor(const String *string);
