// rt/ext/spl/filter_iterator.c: outer iterators that skip what accept() refuses.
#include "rt/core/library/callback.h"
#include "rt/ext/spl/outer_iterator.h"

static void fetch_accepted(Object *self, Outer *outer) {
    Function *accept = METHOD_OF(self, "accept");
    while (outer_fetch_if_valid(outer)) {
        if (take_truth(function_call(accept, self, NO_ARGUMENTS)) || has_thrown()) return;
        outer_advance(outer);
    }
    outer_forget(outer);
}

void php_FilterIterator__rewind(Object *self) {
    Outer *outer = outer_of(self);
    if (!outer) return;
    outer_rewind(outer);
    fetch_accepted(self, outer);
}

void php_FilterIterator__next(Object *self) {
    Outer *outer = outer_of(self);
    if (!outer) return;
    outer_forget(outer);
    outer_advance(outer);
    fetch_accepted(self, outer);
}

bool php_RecursiveFilterIterator__hasChildren(Object *self) {
    const Outer *outer = outer_of(self);
    return outer && take_truth(CALL_METHOD(outer->inner, "haschildren", NO_ARGUMENTS));
}

Object *php_RecursiveFilterIterator__getChildren(Object *self) {
    return outer_wrap_children(self, ARGUMENTS(VALUE_NULL));
}

void php_CallbackFilterIterator____construct(Object *self, Object *iterator, const Callable *callback) {
    Outer *outer = outer_construct(self, iterator);
    if (outer) outer->callback = callable_copy(callback);
}

bool php_CallbackFilterIterator__accept(Object *self) {
    const Outer *outer = outer_of(self);
    if (!outer || !outer->current.tag || !outer->key.tag || !outer->callback.function) return false;
    return take_truth(
        callable_call_inline(&outer->callback, ARGUMENTS(outer->current, outer->key, value_object(outer->inner))));
}

Object *php_RecursiveCallbackFilterIterator__getChildren(Object *self) {
    const Outer *outer = outer_of(self);
    if (!outer) return NULL;
    Value callback = outer->callback.function ? callable_to_value(&outer->callback) : VALUE_NULL;
    Object *children = outer_wrap_children(self, ARGUMENTS(VALUE_NULL, callback));
    value_release(callback);
    return children;
}
