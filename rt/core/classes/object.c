// rt/core/classes/object.c: the life of an object: making, cloning and freeing. The id freed last is reused first, as
// in PHP.
#include "rt/core/classes/object.h"

#include "core_stubs.h"
#include "rt/core/calls/deoptimize.h"
#include "rt/core/classes/lazy.h"
#include "rt/core/errors/throwable.h"
#include "rt/core/memory/collector.h"
#include "rt/core/memory/heap.h"
#include "rt/core/values/reference.h"
#include "rt/core/values/release.h"

INLINE size_t object_size(const Class *class) { return sizeof(Object) + class->slot_count * sizeof(Value); }

static COLD void grow_object_table(void) {
    if (!request.object_limit) request.object_limit = 1;
    request.object_capacity = request.object_capacity ? 2 * request.object_capacity : 256;
    request.objects = heap_resize(request.objects, request.object_capacity * sizeof(uintptr_t));
}

INLINE uint32_t take_id(void) {
    uint32_t id = request.free_object_id;
    if (LIKELY(id)) {
        request.free_object_id = (uint32_t)(request.objects[id] >> 1);
        return id;
    }
    if (UNLIKELY(request.object_limit >= request.object_capacity)) grow_object_table();
    return request.object_limit++;
}

size_t object_id_reserve(void) {
    uint32_t id = take_id();
    request.objects[id] = 1;
    return id;
}

void object_id_free(size_t id) {
    request.objects[id] = (uintptr_t)request.free_object_id << 1 | 1;
    request.free_object_id = (uint32_t)id;
}

INLINE Object *start_object(void *memory, Class *class) {
    Object *object = memory;
    counted_start(&object->header, TAG_OBJECT, 0);
    object->class = class;
    object->dynamic = NULL;
    object->id = take_id();
    request.objects[object->id] = (uintptr_t)object;
    return object;
}

Object *object_allocate_bare(Class *class, size_t size) { return start_object(heap_take(size), class); }

Object *object_allocate_native(Class *class, size_t native_size) {
    return start_object((char *)heap_take(native_size + sizeof(Object)) + native_size, class);
}

Object *object_allocate(Class *class) {
    const ObjectHandlers *handlers = class->handlers;
    char *memory = heap_take(handlers->native_size + object_size(class));
    if (handlers->native_size) memset(memory, 0, handlers->native_size);
    Object *object = start_object(memory + handlers->native_size, class);
    const Value *defaults = class->defaults;
    for (uint32_t slot = 0, count = class->slot_count; slot < count; slot++)
        object->slots[slot] = value_retain(defaults[slot]);
    if (handlers->create) handlers->create(object);
    return object;
}

static COLD bool prepare_to_instantiate(Class *class) {
    if (class->kind == KIND_CLASS && !(class->flags & CLASS_ABSTRACT)) return class_initialize(class);
    const char *kind = class->kind == KIND_CLASS ? "abstract class" : class_kind_name(class, false);
    throw_error(CLASS(Error), "Cannot instantiate %s %s", kind, class->name->bytes);
    return false;
}

Object *object_new(Class *class) {
    if (UNLIKELY(!(class->flags & CLASS_INSTANTIABLE)) && !prepare_to_instantiate(class)) return NULL;
    return object_allocate(class);
}

Object *object_construct(Class *class, size_t count, const Value *arguments) {
    Object *object = object_new(class);
    if (!object || !class->magic.construct) return object;
    value_release(function_call(class->magic.construct, object, count, arguments));
    if (!has_thrown()) return object;
    object->header.flags |= OBJECT_DESTRUCTED;
    object_release(object);
    return NULL;
}

Array *object_dynamic_properties(Object *object) {
    if (!object->dynamic) object->dynamic = array_new_hashed(0);
    return array_separate(&object->dynamic);
}

// Cloning.

typedef struct Cloning {
    struct Cloning *outer;
    const Object *object;
    bool is_rewritten[];  // by slot
} Cloning;

static StateKey cloning_key = {.size = sizeof(Cloning *)};

static Cloning **find_cloning(const Object *object) {
    Cloning **link = request_state(&cloning_key);
    while (*link && (*link)->object != object) link = &(*link)->outer;
    return link;
}

bool object_may_rewrite(const Object *object, uint32_t slot) {
    const Cloning *cloning = *find_cloning(object);
    return cloning && !cloning->is_rewritten[slot];
}

void object_note_rewritten(const Object *object, uint32_t slot) {
    Cloning *cloning = *find_cloning(object);
    if (cloning) cloning->is_rewritten[slot] = true;
}

static void begin_rewriting(const Object *object) {
    Cloning **innermost = request_state(&cloning_key),
            *cloning = heap_allocate_zeroed(sizeof(Cloning) + object->class->slot_count);
    cloning->outer = *innermost;
    cloning->object = object;
    for (uint32_t slot = 0; slot < object->class->slot_count; slot++)
        cloning->is_rewritten[slot] = !object->slots[slot].tag;
    *innermost = cloning;
}

static void end_rewriting(const Object *object) {
    Cloning **link = find_cloning(object), *cloning = *link;
    *link = cloning->outer;
    heap_free(cloning);
}

static bool holds_typed_reference(const Object *object, uint32_t slot) {
    return UNLIKELY(object->slots[slot].tag == TAG_REFERENCE) &&
           type_is_declared(&object->class->slot_properties[slot]->type);
}

Object *object_copy(Object *original) {
    Class *class = original->class;
    bool is_bare = class->flags & CLASS_PLAIN;
    Object *copy = is_bare ? object_allocate_bare(class, object_size(class)) : object_allocate(class);
    for (uint32_t slot = 0, count = class->slot_count; slot < count; slot++) {
        Value value = value_copy_element(original->slots[slot]);
        if (!is_bare) value_release(copy->slots[slot]);
        value_move(&copy->slots[slot], &value);
        if (holds_typed_reference(copy, slot))
            reference_add_source(copy->slots[slot].reference, class->slot_properties[slot]);
    }
    array_release(copy->dynamic);
    copy->dynamic = original->dynamic ? array_duplicate(original->dynamic) : NULL;
    if (class->handlers->clone) class->handlers->clone(copy, original);
    return copy;
}

static void apply_changes(Object *copy, Class *scope, Array *changes) {
    begin_rewriting(copy);
    ARRAY_FOR_EACH(entry, changes) {
        if (entry.slot->tag == TAG_REFERENCE && counted_holders(entry.slot->counted) > 1)
            throw_error(CLASS(Error), "Cannot assign by reference when cloning with updated properties");
        if (has_thrown()) break;
        String *name = entry.key.string ? string_retain(entry.key.string) : string_from_int(entry.key.index);
        object_write(copy, name, scope, value_retain(entry.value));
        string_release(name);
    }
    end_rewriting(copy);
}

Object *object_clone(Object *object, Class *scope, Array *changes) {
    Function *method = object->class->magic.clone;
    if (UNLIKELY(object->class->flags & CLASS_NOT_CLONEABLE)) {
        throw_error(CLASS(Error), "Trying to clone an uncloneable object of class %s", object->class->name->bytes);
        return NULL;
    }
    if (method && !method_is_visible(method, scope)) {
        throw_error(CLASS(Error), "Call to %s method %s::__clone() from %s%s", visibility_name(method->modifiers),
                    method->scope->name->bytes, scope ? "scope " : "global scope", scope ? scope->name->bytes : "");
        return NULL;
    }
    if (object_is_lazy(object)) {
        Object *instance = lazy_initialize(object);
        if (!instance) return NULL;
        if (instance != object)
            return (instance = object_clone(instance, scope, changes)) ? lazy_proxy_like(object, instance) : NULL;
    }
    Object *copy = object_copy(object);
    if (method) {
        begin_rewriting(copy);
        value_release(function_call(method, copy, NO_ARGUMENTS));
        end_rewriting(copy);
    }
    if (changes && !has_thrown()) apply_changes(copy, scope, changes);
    if (!has_thrown()) return copy;
    object_release(copy);
    return NULL;
}

// Freeing.

static bool may_call_destructor(const Object *object, const Function *destructor) {
    const Class *scope = current_scope();
    if (destructor->modifiers & MODIFIER_PUBLIC) return true;
    const char *visibility = visibility_name(destructor->modifiers), *name = object->class->name->bytes;
    if (!request.frame) {
        raise_warning("Call to %s %s::__destruct() from global scope during shutdown ignored", visibility, name);
        return false;
    }
    if (destructor->modifiers & MODIFIER_PRIVATE ? object->class == scope : method_is_visible(destructor, scope))
        return true;
    throw_error(CLASS(Error), "Call to %s %s::__destruct() from %s%s", visibility, name,
                scope ? "scope " : "global scope", scope ? scope->name->bytes : "");
    return false;
}

void object_run_destructor(Object *object) {
    const Class *class = object->class;
    if (object->header.flags & OBJECT_DESTRUCTED) return;
    object->header.flags |= OBJECT_DESTRUCTED;
    if (request.skips_destructors || (object->header.flags & OBJECT_LAZY)) return;
    if (!class->handlers->destruct && !class->magic.destruct) return;
    // A generator seldom has anything to run, and says so if it does.
    if (class != &class_Generator) frames_complete();
    if (!class->handlers->destruct && !may_call_destructor(object, class->magic.destruct)) return;
    Object *pending = exception_take();
    uint32_t depth = release_depth_exchange(0);
    object->header.refs++;
    if (class->handlers->destruct)
        class->handlers->destruct(object);
    else
        value_release(function_call(class->magic.destruct, object, NO_ARGUMENTS));
    object->header.refs--;
    release_depth_exchange(depth);
    exception_restore(pending);
}

INLINE void release_slots(Object *object, bool may_be_seen) {
    for (uint32_t slot = 0, count = object->class->slot_count; slot < count; slot++) {
        Value value = object->slots[slot];
        if (!value_is_counted(value)) continue;
        if (holds_typed_reference(object, slot))
            reference_remove_source(value.reference, object->class->slot_properties[slot]);
        if (may_be_seen) object->slots[slot] = VALUE_UNDEFINED;
        value_release_part(value);
    }
}

// The flags are written whole, as a load of them would stall on a store to one byte.
INLINE void clear(Object *object, uint16_t flags) {
    const ObjectHandlers *handlers = object->class->handlers;
    object->header.flags = flags | OBJECT_CLEARED;
    if (flags & OBJECT_CLEARED) return;
    if (UNLIKELY(flags & OBJECT_WEAKLY_HELD)) weak_holders_forget(object);
    if (UNLIKELY(handlers->holds_outside_memory)) frames_complete();
    if (handlers->destroy) handlers->destroy(object);
    if (UNLIKELY(object_is_lazy(object))) lazy_forget(object);
    Array *dynamic = object->dynamic;
    object->dynamic = NULL;
    array_release(dynamic);
    release_slots(object, true);
}

void object_clear(Object *object) { clear(object, object->header.flags); }

// It is then no longer live, but its id is not free until what it holds is gone.
INLINE void retire(const Object *object) { request.objects[object->id] = 1; }

void object_destroy_simple(Object *object) {
    retire(object);
    release_slots(object, false);
    object_id_free(object->id);
    heap_give(object, object_size(object->class));
}

static APART void destroy_with_care(Object *object) {
    const Class *class = object->class;
    if (!(object->header.flags & OBJECT_DESTRUCTED) && (class->magic.destruct || class->handlers->destruct)) {
        object_run_destructor(object);
        if (counted_holders(&object->header)) return;
    }
    retire(object);
    object->header.refs = 1;
    clear(object, object->header.flags | OBJECT_DESTRUCTED);
    object_id_free(object->id);
    heap_give((char *)object - class->handlers->native_size, class->handlers->native_size + object_size(class));
}

void object_destroy(Object *object) { (object_is_simple(object) ? object_destroy_simple : destroy_with_care)(object); }
