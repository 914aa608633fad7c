// rt/core/values/compare.h: PHP's comparisons. Each accepts references.
#pragma once

#include "rt/core/values/string.h"

enum { UNCOMPARABLE = 1 };

bool values_identical(Value left, Value right);                        // ===
bool values_equal(Value left, Value right);                            // ==
int values_compare(Value left, Value right);                           // <=>
int strings_compare_loosely(const String *left, const String *right);  // numerically if both are numeric
bool strings_equal_loosely(const String *left, const String *right);
int arrays_compare(Array *left, Array *right);
// What objects without a `compare` handler do. At least one side is an object.
int ordinary_compare(Value left, Value right);
