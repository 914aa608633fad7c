// rt/ext/spl/outer_iterator.h: the native data of IteratorIterator and all its subclasses.
//
// An outer iterator steps an inner one and holds a copy of the key and value that it last fetched from it.
#pragma once

#include "rt/ext/spl/spl.h"

typedef struct Outer {
    bool is_constructed;
    Object *inner;  // this and `iterator` are NULL while an AppendIterator has none
    Iterator *iterator;
    Value key, current;  // undefined when nothing is fetched
    int64_t position;
    // The rest belongs to subclasses.
    int64_t flags;
    int64_t offset, limit;      // LimitIterator
    Callable callback;          // CallbackFilterIterator
    Value text, children;       // CachingIterator: they go with `current`
    Value cache;                // CachingIterator
    bool has_fetched;           // CachingIterator
    Value queue, queue_cursor;  // AppendIterator: an ArrayIterator, and a boxed Iterator over it
    Value pattern;              // RegexIterator
    int64_t mode, preg_flags;   // RegexIterator
} Outer;

// NULL after throwing, if the constructor has not run.
Outer *outer_of(Object *self);
// The start of every constructor. NULL after throwing.
Outer *outer_construct(Object *self, Object *inner);

void outer_forget(Outer *outer);
void outer_rewind(Outer *outer);
void outer_advance(Outer *outer);
bool outer_inner_is_valid(Outer *outer);
// Copies the inner iterator's key and value, if it is valid. False if it is not or if it throws.
bool outer_fetch_if_valid(Outer *outer);
// `new static($inner->getChildren(), ...)`, with the children in place of the first argument. NULL after throwing.
Object *outer_wrap_children(Object *self, size_t count, Value *arguments);

// For RecursiveIteratorIterator too.

// A `missing_method` handler's answer that sends the call to `target`.
Function *spl_forward_method(Object **object, Object *target, String *name);
// What `class`'s getIterator() returns for the object. NULL after throwing.
Object *spl_iterator_of_aggregate(Object *aggregate, const Class *class);
// The current value. A current() written in PHP is called once per step: clear *memo on moving.
Value spl_remembered_current(Iterator *iterator, Value *memo);
// Drops a pending exception if `flags` has CATCH_GET_CHILD. Whether none is pending now.
INLINE bool recovers_from_child(int64_t flags) {
    if (has_thrown() && (flags & CONSTANT_CachingIterator__CATCH_GET_CHILD) && !exception_is_unwind(request.exception))
        object_release(exception_take());
    return !has_thrown();
}
