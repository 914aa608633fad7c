// rt/ext/standard/natural.h: the "natural" order of strings, in which runs of digits compare as numbers.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// -1, 0 or 1. Both texts must be followed by a NUL.
int natural_compare(const char *left, size_t left_length, const char *right, size_t right_length, bool ignores_case);
