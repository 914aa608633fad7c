// base/vector.h: growable arrays of any type, as in `typedef VECTOR(Node *) NodeVector;`.
// A zeroed vector is empty. The collector owns the items, which move when the vector grows. The macros take a pointer
// to the vector and may evaluate it more than once.
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define VECTOR(type)     \
    struct {             \
        type *items;     \
        size_t count;    \
        size_t capacity; \
    }

// The item is evaluated first, so computing it may push to the same vector.
#define VECTOR_PUSH(vector, ...)                                                                     \
    do {                                                                                             \
        __typeof__(*(vector)->items) pushed_item = __VA_ARGS__;                                      \
        if ((vector)->count == (vector)->capacity)                                                   \
            (vector)->items = vector_grow((vector)->items, &(vector)->capacity, sizeof pushed_item); \
        (vector)->items[(vector)->count++] = pushed_item;                                            \
    } while (0)

#define VECTOR_POP(vector) ((vector)->items[--(vector)->count])
#define VECTOR_LAST(vector) ((vector)->items[(vector)->count - 1])

// An empty vector has no items to point to, which qsort does not allow.
#define VECTOR_SORT(vector, order) \
    ((vector)->count ? qsort((void *)(vector)->items, (vector)->count, sizeof *(vector)->items, order) : (void)0)

// Declares `pointer` and points it at each item in turn. The body must not push to the vector.
#define VECTOR_FOR_EACH(pointer, vector)                          \
    for (__typeof__(*(vector)->items) *pointer = (vector)->items; \
         pointer && pointer < (vector)->items + (vector)->count; pointer++)

// Returns a larger copy of a full array, and updates `capacity`.
void *vector_grow(const void *items, size_t *capacity, size_t item_size);
