// rt/ext/standard/array.h: what the array functions share.
#pragma once

#include "rt/core/values/array_bulk.h"
#include "rt/ext/api.h"
#include "standard_stubs.h"

// An empty array with room for `capacity` of the keys that `model` has.
INLINE Array *array_new_like(const Array *model, size_t capacity) {
    return array_is_hashed(model) ? array_new_hashed(capacity) : array_new(capacity);
}

// Whether copying the elements to a new list would make an array that no program could tell from this one.
INLINE bool array_is_fresh_list(const Array *array) {
    return !array_is_hashed(array) && array_next_index(array) == array_count(array) && array_cursor(array) == 0;
}

// Adds an element as array_merge() does: a string key is kept and an integer one is replaced by the next index.
INLINE void array_add_renumbering(Array *array, Key key, OWNED Value value) {
    if (key.string)
        array_set(array, key, value);
    else
        array_append(array, value);
}

INLINE void array_add(Array *array, Key key, OWNED Value value, bool keeps_index) {
    if (keeps_index || key.string)
        array_set(array, key, value);
    else
        array_append(array, value);
}

// The key as a value that borrows its string.
INLINE Value key_as_value(Key key) { return key.string ? value_string(key.string) : value_int(key.index); }

// Every argument of the running builtin.
INLINE Variadic all_arguments(void) { return builtin_variadic(request.frame, 0); }

// Brings an offset and a length, either of which counts from the end if negative, within `count` elements.
INLINE void clamp_slice(int64_t count, int64_t *offset, int64_t *length) {
    if (*offset < 0) *offset = *offset < -count ? 0 : count + *offset;
    if (*offset > count) *offset = count;
    int64_t room = count - *offset;
    if (*length < 0) *length = *length < -room ? 0 : room + *length;
    if (*length > room) *length = room;
}

COLD void throw_next_index_occupied(void);
