// rt/core/values/array_bulk.h: makes an array from many entries at once, sized once and with no needless look-ups.
//
// Elements are copied as value_copy_element copies them.
#pragma once

#include "rt/core/values/array.h"

// The names must all differ.
Array *array_of_names(String *const *names, OWNED const Value *values, size_t count);
// The elements at these rising positions, under their own keys.
Array *array_of_positions(const Array *array, const uint32_t *positions, uint32_t count);
// As array_duplicate, but positions may change, and that many entries can then be added without growing it.
Array *array_duplicate_with_room(const Array *array, size_t extra);
