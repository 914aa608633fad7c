// rt/core/classes/lazy.h: lazy objects.
//
// An object with OBJECT_LAZY is waiting to be initialized, or is a proxy that now forwards to its real instance. The
// slots that trigger this are undefined and marked SLOT_LAZY, so no fast path need know. Its state is in a side table.
#pragma once

#include "rt/core/calls/call.h"

enum { LAZY_SKIPS_INITIALIZATION_ON_SERIALIZE = 1 << 3, LAZY_SKIPS_DESTRUCTOR = 1 << 4 };

typedef struct LazyPlan {
    Class *class;  // whose properties become lazy
    bool is_proxy;
    int64_t options;
    const Callable *initializer;
    Value callback;  // the initializer as the program wrote it
} LazyPlan;

// NULL after throwing.
Object *lazy_new(const LazyPlan *plan);
void lazy_reset(Object *object, const LazyPlan *plan);

INLINE bool object_is_lazy(const Object *object) { return UNLIKELY(object->header.flags & OBJECT_LAZY); }
// Whether using this declared slot, or a missing dynamic property if it is NULL, must go through lazy_initialize.
INLINE bool lazy_intercepts(const Object *object, const Value *slot) {
    return object_is_lazy(object) && (!slot || (!slot->tag && (slot->bits & SLOT_LAZY)));
}

// The object that has the properties: itself, or a proxy's real instance. Borrowed; NULL after throwing.
Object *lazy_initialize(Object *object);
// The same at the end of any chain of proxies, and as the object is if it is not lazy.
Object *lazy_resolve(Object *object);
// The end of the chain of initialized proxies, without initializing anything.
Object *lazy_follow(Object *object);
// The real instance of an initialized proxy, or NULL.
Object *lazy_instance(const Object *object);
bool lazy_is_pending(const Object *object);
// Of a pending object. Borrowed.
Value lazy_callback(const Object *object);
// Whether serializing it initializes it.
bool lazy_initializes_on_serialize(const Object *object);

// Gives every lazy slot of a pending object its default, and makes it an ordinary object.
void lazy_mark_initialized(Object *object);
// To be called when a slot has ceased to be lazy: the object is ordinary once none is.
void lazy_settle_if_complete(Object *object);
// A new proxy for `instance`, of the class of `proxy`.
Object *lazy_proxy_like(const Object *proxy, OWNED Object *instance);

void lazy_forget(Object *object);
void lazy_visit(const Object *object, Visitor *visitor);
