// rt/core/values/dense.h: lists whose elements all have one scalar type, and are stored without their tags.
//
// A dense list is an Array with a count but no position used. Ints and floats are stored as their payloads, and bools
// as their tags, in a byte each. Only a fast version knows this layout, and which type a list has: it keeps the list
// in one variable, and inflates it before any other code can do more than free it.
//
// The block has room for whole values. So inflating cannot fail, and `memory_limit` is met where it would be anyway.
#pragma once

#include "rt/core/values/array.h"
#include "rt/core/values/type.h"

INLINE size_t dense_element_size(size_t tags) { return tags == TYPE_BOOL ? sizeof(uint8_t) : sizeof(uint64_t); }

// `count` copies of an element, or NULL if array_fill would give an empty array or fail.
Array *dense_fill(size_t tags, int64_t count, uint64_t element);
// Makes an array that has no position used an ordinary one, in place.
void dense_inflate(size_t tags, Array *array);
