// rt/core/values/reference.c: references come from pools of their own, so that the cycle collector can list them for
// free.
#include "rt/core/values/reference.h"

#include <stdlib.h>

#include "rt/core/calls/frame.h"
#include "rt/core/errors/errors.h"
#include "rt/core/memory/heap.h"
#include "rt/core/values/compare.h"
#include "rt/core/values/convert.h"

#include "core_stubs.h"

#ifdef TUSK_SANITIZE
enum { POOL_COUNT = 1 };
#else
enum { POOL_COUNT = 255 };
#endif

typedef struct Pool {
    struct Pool *next;
    Reference references[POOL_COUNT];  // a free one has no tag in its header, and its value points to the next
} Pool;

static PER_REQUEST Pool *pools;
static PER_REQUEST Reference *free_references;

static COLD void add_pool(void) {
    Pool *pool = heap_take(sizeof(Pool));
    pool->next = pools;
    pools = pool;
    for (Reference *reference = pool->references; reference < pool->references + POOL_COUNT; reference++) {
        *reference = (Reference){.value = value_pointer(free_references)};
        free_references = reference;
    }
}

Reference *reference_new(Value value) {
    if (UNLIKELY(!free_references)) add_pool();
    Reference *reference = free_references;
    free_references = reference->value.pointer;
    reference->header = (Counted){.refs = 1, .tag = TAG_REFERENCE};
    value_move(&reference->value, &value);
    return reference;
}

void reference_destroy(Reference *reference) {
    Value value = reference->value;
    if (reference->sources) heap_free(reference->sources);
    *reference = (Reference){.value = value_pointer(free_references)};
    free_references = reference;
    value_release(value);
}

void references_for_each(void (*visit)(Reference *reference, void *context), void *context) {
    for (Pool *pool = pools; pool; pool = pool->next)
        for (size_t i = 0; i < POOL_COUNT; i++)
            if (pool->references[i].header.tag) visit(&pool->references[i], context);
}

static bool is_empty(const Pool *pool) {
    for (size_t i = 0; i < POOL_COUNT; i++)
        if (pool->references[i].header.tag) return false;
    return true;
}

static void list_as_free(Pool *pool) {
    for (Reference *reference = pool->references; reference < pool->references + POOL_COUNT; reference++) {
        if (reference->header.tag) continue;
        reference->value.pointer = free_references;
        free_references = reference;
    }
}

void references_trim(void) {
    free_references = NULL;
    for (Pool **link = &pools, *pool; (pool = *link);) {
        if (free_references && is_empty(pool)) {
            *link = pool->next;
            heap_give(pool, sizeof(Pool));
        } else {
            list_as_free(pool);
            link = &pool->next;
        }
    }
}

void references_unlist(void) {
    while (pools) {
        Pool *pool = pools;
        pools = pool->next;
        pool->next = NULL;
    }
}

Reference *slot_make_reference(Value *slot) {
    if (slot->tag != TAG_REFERENCE) *slot = value_reference(reference_new(slot->tag ? *slot : VALUE_NULL));
    return slot->reference;
}

void reference_add_source(Reference *reference, const Property *property) {
    uint32_t count = reference->sources ? reference->sources->count : 0;
    if ((count & (count - 1)) == 0)
        reference->sources =
            heap_resize(reference->sources, sizeof(TypeSources) + (2 * (size_t)count + 1) * sizeof(Property *));
    reference->sources->properties[count] = property;
    reference->sources->count = count + 1;
}

void reference_remove_source(Reference *reference, const Property *property) {
    TypeSources *sources = reference->sources;
    if (!sources) return;
    uint32_t index = sources->count - 1;
    while (index && sources->properties[index]->prototype != property->prototype) index--;
    sources->properties[index] = sources->properties[--sources->count];
    if (sources->count) return;
    heap_free(sources);
    reference->sources = NULL;
}

static COLD void throw_mismatch(const Property *property, Value value) {
    String *type = type_to_string(&property->type, NULL);
    throw_error(CLASS(TypeError), "Cannot assign %s to reference held by property %s::$%s of type %s",
                value_name(value), property->owner->name->bytes, property->name->bytes, type->bytes);
    string_release(type);
}

static COLD void throw_inconsistency(const Property *first, const Property *second, Value value) {
    String *first_type = type_to_string(&first->type, NULL), *second_type = type_to_string(&second->type, NULL);
    throw_error(CLASS(TypeError),
                "Cannot assign %s to reference held by property %s::$%s of type %s and property %s::$%s of type %s, as "
                "this would result in an inconsistent type conversion",
                value_name(value), first->owner->name->bytes, first->name->bytes, first_type->bytes,
                second->owner->name->bytes, second->name->bytes, second_type->bytes);
    string_release(first_type);
    string_release(second_type);
}

// Every property must make the same thing of the value. Coercion may run PHP code that changes the sources.
bool reference_admit(const Reference *reference, Value *value, bool is_strict) {
    Value agreed = VALUE_UNDEFINED;
    const Property *first = NULL;
    for (uint32_t i = 0; reference->sources && i < reference->sources->count; i++) {
        const Property *property = reference->sources->properties[i];
        Value coerced = value_retain(*value);
        bool fits = type_admit(&property->type, &coerced, property->owner, NULL, is_strict);
        bool agrees =
            !first || (coerced.tag == agreed.tag && (coerced.tag == value->tag || values_identical(coerced, agreed)));
        value_replace(&agreed, coerced);
        if (!first) first = property;
        if (fits && agrees) continue;
        if (fits)
            throw_inconsistency(first, property, *value);
        else
            throw_mismatch(property, *value);
        value_release(agreed);
        return false;
    }
    if (first) value_replace(value, agreed);
    return true;
}

bool reference_assign(Reference *reference, Value value) {
    if (LIKELY(reference && !reference->sources)) {
        value_replace(&reference->value, value);
        return true;
    }
    if (!reference) {
        value_release(value);
        return true;
    }
    reference->header.refs++;
    Frame *writer = user_frame();
    bool fits = reference_admit(reference, &value, writer && (frame_code(writer)->flags & CODE_STRICT_TYPES));
    if (fits)
        value_replace(&reference->value, value);
    else
        value_release(value);
    counted_release(&reference->header);
    return fits;
}
