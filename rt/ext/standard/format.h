// rt/ext/standard/format.h: PHP's printf formats. Both functions return NULL after throwing.
#pragma once

#include "rt/core/values/array.h"

// `leading_count` is how many arguments of the running builtin come before the values, the format included.
String *format_values(const String *format, const Value *values, size_t count, int leading_count);
String *format_array(const String *format, const Array *values);
