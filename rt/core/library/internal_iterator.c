#include "rt/core/library/internal_iterator.h"

#include "core_stubs.h"
#include "rt/core/memory/collector.h"

typedef struct InternalIterator {
    Iterator *iterator;
    bool is_rewound;
} InternalIterator;

static void destroy(Object *object) { iterator_release(NATIVE(InternalIterator, object)->iterator); }

static void visit(Object *object, Visitor *visitor) {
    Iterator *iterator = NATIVE(InternalIterator, object)->iterator;
    if (iterator) visit_value(visitor, value_box(&iterator->box));
}

const ObjectHandlers handlers_InternalIterator = {
    .native_size = NATIVE_SIZE(InternalIterator), .destroy = destroy, .visit = visit};

Object *internal_iterator_new(Iterator *iterator) {
    if (!iterator) return NULL;
    Object *object = object_new(CLASS(InternalIterator));
    NATIVE(InternalIterator, object)->iterator = iterator;
    return object;
}

void php_InternalIterator____construct(UNUSED Object *self) {
    throw_error(CLASS(Error), "Cannot manually construct InternalIterator");
}

void php_InternalIterator__rewind(Object *self) {
    InternalIterator *native = NATIVE(InternalIterator, self);
    if (!native->iterator) {
        throw_error(CLASS(Error), "The InternalIterator object has not been properly initialized");
        return;
    }
    native->is_rewound = true;
    native->iterator->methods->rewind(native->iterator);
}

// NULL after throwing.
static Iterator *rewound(Object *self) {
    if (!NATIVE(InternalIterator, self)->is_rewound) php_InternalIterator__rewind(self);
    return has_thrown() ? NULL : NATIVE(InternalIterator, self)->iterator;
}

Value php_InternalIterator__current(Object *self) {
    Iterator *iterator = rewound(self);
    return iterator ? value_unwrap(iterator->methods->current(iterator)) : VALUE_NULL;
}

Value php_InternalIterator__key(Object *self) {
    Iterator *iterator = rewound(self);
    return iterator ? iterator->methods->key(iterator) : VALUE_NULL;
}

void php_InternalIterator__next(Object *self) {
    Iterator *iterator = rewound(self);
    if (iterator) iterator->methods->next(iterator);
}

bool php_InternalIterator__valid(Object *self) {
    Iterator *iterator = rewound(self);
    return iterator && iterator->methods->valid(iterator);
}
