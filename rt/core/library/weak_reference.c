// rt/core/library/weak_reference.c: the class WeakReference. An object has at most one.
#include "core_stubs.h"
#include "rt/core/classes/weak.h"

typedef struct WeakReference {
    WeakHolder holder;
    Object *target;  // NULL once it is gone
} WeakReference;

static Value forget(WeakHolder *holder, UNUSED Object *target) {
    ((WeakReference *)holder)->target = NULL;
    return VALUE_NULL;
}

static void destroy(Object *object) {
    WeakReference *reference = NATIVE(WeakReference, object);
    if (reference->target) weak_let_go(reference->target, &reference->holder);
}

static Array *properties(Object *object, Purpose purpose) {
    Array *table = array_new(0);
    if (purpose == PURPOSE_DEBUG) array_set_c(table, "object", value_object_or_null(php_WeakReference__get(object)));
    return table;
}

const ObjectHandlers handlers_WeakReference = {
    .native_size = NATIVE_SIZE(WeakReference), .destroy = destroy, .properties = properties};

void php_WeakReference____construct(UNUSED Object *self) {
    throw_error(CLASS(Error),
                "Direct instantiation of WeakReference is not allowed, use WeakReference::create instead");
}

Object *php_WeakReference__create(UNUSED Class *called, Object *object) {
    Array *holders = weak_holders_of(object);
    ARRAY_FOR_EACH(entry, holders ? holders : &empty_array) {
        WeakReference *existing = entry.value.pointer;
        if (existing->holder.forget == forget) return object_retain(OBJECT_OF_NATIVE(existing));
    }
    Object *self = object_new(CLASS(WeakReference));
    *NATIVE(WeakReference, self) = (WeakReference){.holder.forget = forget, .target = object};
    weak_hold(object, &NATIVE(WeakReference, self)->holder);
    return self;
}

Object *php_WeakReference__get(Object *self) {
    Object *target = NATIVE(WeakReference, self)->target;
    return target ? object_retain(target) : NULL;
}
