#include "rt/core/classes/lazy.h"

#include "core_stubs.h"
#include "rt/core/memory/collector.h"
#include "rt/core/memory/heap.h"
#include "rt/core/values/convert.h"
#include "rt/core/values/reference.h"

typedef struct Laziness {
    Callable initializer;
    Value callback;
    Object *instance;
    int64_t options;
} Laziness;

#define LAZY_SLOT ((Value){.bits = SLOT_NEVER_SET | SLOT_LAZY})
enum { LAZY_FLAGS = OBJECT_LAZY | OBJECT_PROXY };

// From ids to Laziness. An object whose initializer is running is here, but has neither flag.
static StateKey table_key = {.size = sizeof(Array *)};

static Array *table(void) {
    Array **all = request_state(&table_key);
    return *all ? *all : (*all = array_new_hashed(0));
}

static Laziness *laziness_of(const Object *object) {
    Value *found = array_find_int(table(), object->id);
    return found ? found->pointer : NULL;
}

static void set_laziness(Object *object, uint16_t flags, Laziness laziness) {
    array_set(table(), key_int(object->id),
              value_pointer(memcpy(heap_take(sizeof laziness), &laziness, sizeof laziness)));
    object->header.flags |= flags;
}

void lazy_forget(Object *object) {
    Laziness *stored = laziness_of(object), laziness = *stored;
    object->header.flags &= ~LAZY_FLAGS;
    array_remove(table(), key_int(object->id));
    heap_give(stored, sizeof laziness);
    callable_release(&laziness.initializer);
    value_release(laziness.callback);
    object_release(laziness.instance);
}

void lazy_visit(const Object *object, Visitor *visitor) {
    const Laziness *laziness = laziness_of(object);
    visit_value(visitor, laziness->initializer.holder);
    visit_value(visitor, laziness->callback);
    visit_value(visitor, value_object_or_null(laziness->instance));
}

Object *lazy_instance(const Object *object) { return object_is_lazy(object) ? laziness_of(object)->instance : NULL; }

bool lazy_is_pending(const Object *object) { return object_is_lazy(object) && !lazy_instance(object); }

Value lazy_callback(const Object *object) { return laziness_of(object)->callback; }

bool lazy_initializes_on_serialize(const Object *object) {
    return !lazy_is_pending(object) || !(laziness_of(object)->options & LAZY_SKIPS_INITIALIZATION_ON_SERIALIZE);
}

Object *lazy_follow(Object *object) {
    while (lazy_instance(object)) object = lazy_instance(object);
    return object;
}

Object *lazy_resolve(Object *object) {
    while (object && object_is_lazy(object)) object = lazy_initialize(object);
    return object;
}

// Keeps the types of references right on both sides.
static void replace_slot(Object *object, uint32_t slot, OWNED Value value) {
    const Property *property = object->class->slot_properties[slot];
    if (type_is_declared(&property->type)) {
        if (value.tag == TAG_REFERENCE) reference_add_source(value.reference, property);
        if (object->slots[slot].tag == TAG_REFERENCE) reference_remove_source(object->slots[slot].reference, property);
    }
    value_replace(&object->slots[slot], value);
}

static void replace_dynamic(Object *object, OWNED Array *dynamic) {
    Array *old = object->dynamic;
    object->dynamic = dynamic;
    array_release(old);
}

static bool is_lazy_slot(Value slot) { return !slot.tag && (slot.bits & SLOT_LAZY); }

static bool has_lazy_slot(const Object *object) {
    for (uint32_t slot = 0; slot < object->class->slot_count; slot++)
        if (is_lazy_slot(object->slots[slot])) return true;
    return false;
}

static void fill_lazy_slots(Object *object) {
    for (uint32_t slot = 0; slot < object->class->slot_count; slot++)
        if (is_lazy_slot(object->slots[slot])) object->slots[slot] = value_retain(object->class->defaults[slot]);
}

void lazy_mark_initialized(Object *object) {
    fill_lazy_slots(object);
    lazy_forget(object);
}

void lazy_settle_if_complete(Object *object) {
    if (lazy_is_pending(object) && !has_lazy_slot(object)) lazy_forget(object);
}

// Making objects lazy.

static bool may_be_lazy(const Class *class) {
    const Class *builtin = class;
    while (builtin && !(builtin->flags & CLASS_BUILTIN)) builtin = builtin->parent;
    if (!builtin || builtin == &class_stdClass) return true;
    if (builtin == class)
        throw_error(CLASS(Error), "Cannot make instance of internal class lazy: %s is internal", class->name->bytes);
    else
        throw_error(CLASS(Error), "Cannot make instance of internal class lazy: %s inherits internal class %s",
                    class->name->bytes, builtin->name->bytes);
    return false;
}

static void make_lazy(Object *object, const LazyPlan *plan) {
    for (uint32_t slot = 0; slot < plan->class->slot_count; slot++) {
        const Property *property = object->class->slot_properties[slot];
        bool is_fixed = (property->modifiers & MODIFIER_READONLY) && object->slots[slot].tag &&
                        ((property->modifiers & MODIFIER_FINAL) || property->owner != object->class);
        if (!is_fixed) replace_slot(object, slot, LAZY_SLOT);
    }
    if (!has_lazy_slot(object) || laziness_of(object)) return;
    set_laziness(object, plan->is_proxy ? LAZY_FLAGS : OBJECT_LAZY,
                 (Laziness){callable_copy(plan->initializer), value_retain(plan->callback), .options = plan->options});
}

Object *lazy_new(const LazyPlan *plan) {
    Object *object = may_be_lazy(plan->class) ? object_new(plan->class) : NULL;
    if (object) make_lazy(object, plan);
    return object;
}

void lazy_reset(Object *object, const LazyPlan *plan) {
    if (!may_be_lazy(object->class)) return;
    if (object_is_lazy(object)) {
        lazy_forget(object);
    } else if (laziness_of(object)) {
        throw_error(CLASS(Error), "Can not reset an object while it is being initialized");
    } else if (!(plan->options & LAZY_SKIPS_DESTRUCTOR)) {
        object_run_destructor(object);
    }
    if (has_thrown()) return;
    object->header.flags &= ~OBJECT_DESTRUCTED;
    replace_dynamic(object, NULL);
    make_lazy(object, plan);
}

Object *lazy_proxy_like(const Object *proxy, Object *instance) {
    Object *copy = object_allocate(proxy->class);
    for (uint32_t slot = 0; slot < copy->class->slot_count; slot++) replace_slot(copy, slot, LAZY_SLOT);
    set_laziness(copy, LAZY_FLAGS, (Laziness){.instance = instance});
    return copy;
}

// Initializing.

// What a failed initializer must leave as it was.
typedef struct Snapshot {
    Array *dynamic;
    Value slots[];
} Snapshot;

static Snapshot *take_snapshot(const Object *object) {
    Snapshot *snapshot = heap_allocate(sizeof(Snapshot) + object->class->slot_count * sizeof(Value));
    snapshot->dynamic = object->dynamic ? array_retain(object->dynamic) : NULL;
    for (uint32_t slot = 0; slot < object->class->slot_count; slot++)
        snapshot->slots[slot] = value_retain(object->slots[slot]);
    return snapshot;
}

static void end_snapshot(OWNED Snapshot *snapshot, Object *object, bool restores) {
    for (uint32_t slot = 0; slot < object->class->slot_count; slot++) {
        if (restores)
            replace_slot(object, slot, snapshot->slots[slot]);
        else
            value_release(snapshot->slots[slot]);
    }
    if (restores)
        replace_dynamic(object, snapshot->dynamic);
    else
        array_release(snapshot->dynamic);
    heap_free(snapshot);
}

static void check_instance(const Object *proxy, Value result) {
    const Class *class = proxy->class, *real = result.tag == TAG_OBJECT ? result.object->class : NULL;
    if (!real)
        throw_error(CLASS(TypeError),
                    "Lazy proxy factory must return an instance of a class compatible with %s, %s returned",
                    class->name->bytes, value_name(result));
    else if (!class_is_subtype(class, real) || class->slot_count != real->slot_count ||
             class->magic.destruct != real->magic.destruct || class->magic.clone != real->magic.clone)
        throw_error(
            CLASS(TypeError),
            "The real instance class %s is not compatible with the proxy class %s. The proxy must be a instance of "
            "the same class as the real instance, or a sub-class with no additional properties, and no overrides "
            "of the __destructor or __clone methods.",
            real->name->bytes, class->name->bytes);
    else if (result.object == proxy || object_is_lazy(result.object))
        throw_error(CLASS(Error), "Lazy proxy factory must return a non-lazy object");
}

static void become_proxy(Object *object, Object *instance) {
    Laziness *laziness = laziness_of(object), old = *laziness;
    *laziness = (Laziness){.instance = object_retain(instance)};
    object->header.flags |= LAZY_FLAGS;
    replace_dynamic(object, NULL);
    for (uint32_t slot = 0; slot < object->class->slot_count; slot++) replace_slot(object, slot, LAZY_SLOT);
    callable_release(&old.initializer);
    value_release(old.callback);
}

static void run_initializer(Object *object) {
    uint16_t flags = object->header.flags & LAZY_FLAGS;
    bool is_proxy = flags & OBJECT_PROXY;
    Snapshot *snapshot = take_snapshot(object);
    object->header.flags &= ~LAZY_FLAGS;
    if (!is_proxy) fill_lazy_slots(object);
    Value result = callable_call(&laziness_of(object)->initializer, ARGUMENTS(value_object(object)));
    if (!has_thrown() && is_proxy) check_instance(object, result);
    if (!has_thrown() && !is_proxy && result.tag != TAG_NULL)
        throw_error(CLASS(TypeError), "Lazy object initializer must return NULL or no value");
    bool has_failed = has_thrown();
    if (has_failed)
        object->header.flags |= flags;
    else if (is_proxy)
        become_proxy(object, result.object);
    else
        lazy_forget(object);
    end_snapshot(snapshot, object, has_failed && !is_proxy);
    value_release(result);
}

Object *lazy_initialize(Object *object) {
    if (lazy_is_pending(object)) {
        run_initializer(object_retain(object));
        if (counted_holders(&object->header) == 1 && !has_thrown())
            throw_error(CLASS(Error), "Lazy object was released during initialization");
        object_release(object);
    }
    if (has_thrown()) return NULL;
    return lazy_instance(object) ? lazy_instance(object) : object;
}
