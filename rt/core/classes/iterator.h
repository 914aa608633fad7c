// rt/core/classes/iterator.h: walking a Traversable from C, as `foreach` does.
//
// An Iterator is a counted Box that owns its subject. Any step may throw. A builtin class makes its own by embedding
// Iterator at the start of a larger struct.
#pragma once

#include "rt/core/classes/object.h"

typedef struct IteratorMethods {
    void (*rewind)(Iterator *iterator);
    bool (*valid)(Iterator *iterator);
    Value (*current)(Iterator *iterator);  // owned; a reference if the iterator was made by reference
    Value (*key)(Iterator *iterator);      // owned
    void (*next)(Iterator *iterator);
    void (*destroy)(Iterator *iterator);  // optional: releases what the larger struct holds
} IteratorMethods;

struct Iterator {
    Box box;
    const IteratorMethods *methods;
    Value subject;
    uint32_t id;  // reserved among the objects, since PHP's iterators are objects; or zero
};

// A zeroed block of `size` bytes that starts with an Iterator over `subject`.
void *iterator_allocate(size_t size, const IteratorMethods *methods, OWNED Value subject);
// The same, for a loop that has no iterator in PHP.
void *iterator_allocate_without_id(size_t size, const IteratorMethods *methods, OWNED Value subject);
// An iterator over a Traversable, not yet rewound. NULL after throwing.
Iterator *iterator_new(Object *object, bool by_reference);

// NULL is allowed.
INLINE void iterator_release(OWNED Iterator *iterator) {
    if (iterator) counted_release(&iterator->box.header);
}

// Calls `step` with each borrowed key and value of an array or Traversable, until it returns false or something throws.
// Unless `wants_keys`, key() is not called and the key is null.
void iterable_for_each(Value iterable, bool wants_keys, bool (*step)(Value key, Value value, void *context),
                       void *context);
