// rt/core/memory/collector.c: every cycle passes through an object or a reference, so the search starts from all of
// those.
//
// First each count that one reachable block holds on another is taken away. Blocks with counts left are held from
// outside; they and all that they reach get their counts back. What remains is garbage.
#include "rt/core/memory/collector.h"

#include <stdlib.h>

#include "rt/core/classes/lazy.h"
#include "rt/core/memory/heap.h"
#include "rt/core/memory/sanitizers.h"
#include "rt/core/request/output.h"
#include "rt/core/values/reference.h"

enum { MARK_LIVE, MARK_SUSPECT };
enum { SMALLEST_GROWTH = 8 << 20, SMALLEST_GROWTH_NEAR_LIMIT = 1 << 20, DESTRUCTOR_ROUNDS = 2 };

// Not on the heap, so that collecting cannot exceed the memory limit.
typedef struct Blocks {
    Counted **items;
    size_t count, capacity;
} Blocks;

typedef enum Pass { PASS_SUBTRACT, PASS_REVIVE, PASS_RESTORE } Pass;

struct Visitor {
    Pass pass;
    Blocks pending;   // blocks whose children are yet to be visited
    Blocks suspects;  // every block reached
    Blocks keyed;     // pairs of a key and a value that waits for the key to prove alive
};

static StateKey status_key = {.size = sizeof(CollectorStatus)};

CollectorStatus *collector_status(void) { return request_state(&status_key); }

static COLD void grow(Blocks *blocks) {
    blocks->capacity = 2 * blocks->capacity + 256;
    Counted **items = realloc(blocks->items, blocks->capacity * sizeof(Counted *));
    if (!items) fatal_error("Out of memory while collecting cycles");
    blocks->items = items;
}

INLINE void push(Blocks *blocks, Counted *block) {
    if (UNLIKELY(blocks->count == blocks->capacity)) grow(blocks);
    blocks->items[blocks->count++] = block;
}

INLINE bool is_traced(Value value) {
    return value.tag > TAG_STRING && value.tag != TAG_RESOURCE && !(value.counted->flags & COUNTED_STATIC);
}

INLINE void visit_block(Visitor *visitor, Pass pass, Counted *block) {
    block->refs += pass == PASS_SUBTRACT ? (uint32_t)-1 : 1;
    if (pass == PASS_RESTORE || block->mark != (pass == PASS_SUBTRACT ? MARK_LIVE : MARK_SUSPECT)) return;
    block->mark = pass == PASS_SUBTRACT ? MARK_SUSPECT : MARK_LIVE;
    push(&visitor->pending, block);
}

void visit_value(Visitor *visitor, Value value) {
    if (is_traced(value)) visit_block(visitor, visitor->pass, value.counted);
}

void visit_value_under_key(Visitor *visitor, Object *key, Value value) {
    if (visitor->pass == PASS_REVIVE && key->header.mark == MARK_SUSPECT && is_traced(value)) {
        push(&visitor->keyed, &key->header);
        push(&visitor->keyed, value.counted);
    } else {
        visit_value(visitor, value);
    }
}

INLINE void visit_values(Visitor *visitor, Pass pass, const Value *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (is_traced(values[i])) visit_block(visitor, pass, values[i].counted);
}

INLINE void visit_children(Visitor *visitor, Pass pass, Counted *block) {
    if (block->tag == TAG_OBJECT) {
        Object *object = (Object *)block;
        if (UNLIKELY(block->flags & OBJECT_CLEARED)) return;
        visit_values(visitor, pass, object->slots, object->class->slot_count);
        if (object->dynamic) visit_value(visitor, value_array(object->dynamic));
        if (object_is_lazy(object)) lazy_visit(object, visitor);
        if (object->class->handlers->visit) object->class->handlers->visit(object, visitor);
    } else if (block->tag == TAG_ARRAY) {
        const Array *array = (Array *)block;
        for (uint32_t position = 0; position < array_end(array); position++)
            visit_values(visitor, pass, array_slot_at(array, position), 1);
    } else if (block->tag == TAG_REFERENCE) {
        visit_values(visitor, pass, &((Reference *)block)->value, 1);
    } else if (((Box *)block)->kind->visit) {
        ((Box *)block)->kind->visit((Box *)block, visitor);
    }
}

static void subtract_from(Visitor *visitor, Counted *root) {
    if (root->mark != MARK_LIVE || !root->refs || (root->flags & COUNTED_STATIC)) return;
    root->mark = MARK_SUSPECT;
    push(&visitor->pending, root);
    while (visitor->pending.count) {
        Counted *block = visitor->pending.items[--visitor->pending.count];
        push(&visitor->suspects, block);
        visit_children(visitor, PASS_SUBTRACT, block);
    }
}

static void subtract_from_reference(Reference *reference, void *visitor) {
    if (is_traced(reference->value)) subtract_from(visitor, &reference->header);
}

static void revive_pending(Visitor *visitor) {
    while (visitor->pending.count)
        visit_children(visitor, PASS_REVIVE, visitor->pending.items[--visitor->pending.count]);
}

// Returns whether any key had come alive.
static bool revive_keyed(Visitor *visitor) {
    Blocks *keyed = &visitor->keyed;
    size_t kept = 0;
    for (size_t i = 0; i < keyed->count; i += 2) {
        Counted *key = keyed->items[i], *value = keyed->items[i + 1];
        if (key->mark == MARK_SUSPECT) {
            keyed->items[kept++] = key;
            keyed->items[kept++] = value;
        } else {
            visit_block(visitor, PASS_REVIVE, value);
            revive_pending(visitor);
        }
    }
    bool has_revived = kept < keyed->count;
    keyed->count = kept;
    return has_revived;
}

static void revive_held(Visitor *visitor) {
    visitor->pass = PASS_REVIVE;
    for (size_t i = 0; i < visitor->suspects.count; i++) {
        Counted *block = visitor->suspects.items[i];
        if (block->mark != MARK_SUSPECT || !block->refs) continue;
        block->mark = MARK_LIVE;
        push(&visitor->pending, block);
        revive_pending(visitor);
    }
    while (revive_keyed(visitor)) {
    }
    for (size_t i = 1; i < visitor->keyed.count; i += 2) visitor->keyed.items[i]->refs++;
}

// Leaves every count and mark as it found it.
static Blocks find_garbage(void) {
    Visitor visitor = {.pass = PASS_SUBTRACT};
    for (uint32_t id = 1; id < object_id_limit(); id++) {
        Object *object = object_with_id(id);
        if (object) subtract_from(&visitor, &object->header);
    }
    references_for_each(subtract_from_reference, &visitor);
    revive_held(&visitor);

    Blocks garbage = visitor.suspects;
    garbage.count = 0;
    visitor.pass = PASS_RESTORE;
    for (size_t i = 0; i < visitor.suspects.count; i++) {
        Counted *block = visitor.suspects.items[i];
        if (block->mark != MARK_SUSPECT) continue;
        block->mark = MARK_LIVE;
        visit_children(&visitor, PASS_RESTORE, block);
        garbage.items[garbage.count++] = block;
    }
    free(visitor.pending.items);
    free(visitor.keyed.items);
    return garbage;
}

static bool awaits_destructor(const Counted *block) {
    if (block->tag != TAG_OBJECT || (block->flags & OBJECT_DESTRUCTED)) return false;
    const Class *class = ((const Object *)block)->class;
    return class->magic.destruct || class->handlers->destruct;
}

// Narrows the list to the blocks that pass a test, and holds those.
static void hold_only(Blocks *blocks, bool (*test)(const Counted *block)) {
    size_t kept = 0;
    for (size_t i = 0; i < blocks->count; i++) {
        if (!test(blocks->items[i])) continue;
        blocks->items[i]->refs++;
        blocks->items[kept++] = blocks->items[i];
    }
    blocks->count = kept;
}

static bool has_destructors(const Blocks *garbage) {
    for (size_t i = 0; i < garbage->count; i++)
        if (awaits_destructor(garbage->items[i])) return true;
    return false;
}

static int compare_ids(const void *left, const void *right) {
    uint32_t left_id = (*(Object *const *)left)->id, right_id = (*(Object *const *)right)->id;
    return (left_id > right_id) - (left_id < right_id);
}

// Destructors may bring any of the garbage back to life, so it must be found again afterwards.
static size_t run_destructors(Blocks *garbage) {
    hold_only(garbage, awaits_destructor);
    qsort(garbage->items, garbage->count, sizeof(Counted *), compare_ids);
    const CollectorStatus *status = collector_status();
    if (!status->run_destructors_apart || !status->run_destructors_apart((Object **)garbage->items, garbage->count))
        for (size_t i = 0; i < garbage->count; i++) object_run_destructor((Object *)garbage->items[i]);
    size_t freed = 0;
    for (size_t i = 0; i < garbage->count; i++) {
        freed += garbage->items[i]->refs == 1;
        counted_release(garbage->items[i]);
    }
    return freed;
}

static bool can_close_cycle(const Counted *block) { return block->tag == TAG_OBJECT || block->tag == TAG_REFERENCE; }

// As PHP counts: objects and arrays, apart from tables of dynamic properties.
static size_t count_values(const Blocks *garbage) {
    size_t count = 0, tables = 0;
    for (size_t i = 0; i < garbage->count; i++) {
        const Counted *block = garbage->items[i];
        count += block->tag == TAG_OBJECT || block->tag == TAG_ARRAY;
        const Array *dynamic = block->tag == TAG_OBJECT ? ((const Object *)block)->dynamic : NULL;
        tables += dynamic && dynamic->header.refs == 1;
    }
    return count - tables;
}

static size_t free_garbage(Blocks *garbage) {
    size_t count = count_values(garbage);
    hold_only(garbage, can_close_cycle);
    for (size_t i = 0; i < garbage->count; i++) {
        Counted *block = garbage->items[i];
        if (block->tag == TAG_OBJECT && (block->flags & OBJECT_WEAKLY_HELD)) weak_holders_forget((Object *)block);
    }
    for (size_t i = 0; i < garbage->count; i++) {
        Counted *block = garbage->items[i];
        if (block->tag == TAG_OBJECT)
            object_clear((Object *)block);
        else
            value_replace(&((Reference *)block)->value, VALUE_NULL);
    }
    for (size_t i = 0; i < garbage->count; i++) counted_release(garbage->items[i]);
    return count;
}

// The work is in proportion to what is alive, so the wait is too, and longer when little was gained.
static void plan_next_collection(size_t used_before) {
    bool was_fruitful = heap.used < used_before - used_before / 8;
    size_t growth = heap.used * (was_fruitful ? 1 : 3), room = heap.limit > heap.used ? heap.limit - heap.used : 0;
    if (growth < SMALLEST_GROWTH) growth = SMALLEST_GROWTH;
    if (heap.limit && growth > room - room / 4) growth = room - room / 4;
    if (growth < SMALLEST_GROWTH_NEAR_LIMIT) growth = SMALLEST_GROWTH_NEAR_LIMIT;
    heap.next_collection = collects_always() ? 0 : heap.used + growth;
}

size_t collect_cycles(void) {
    CollectorStatus *status = collector_status();
    if (status->is_running) return 0;
    status->is_running = true;
    size_t used_before = heap.used, freed = 0;
    double start = seconds_since_epoch();
    for (int round = 0; round <= DESTRUCTOR_ROUNDS; round++) {
        Blocks garbage = find_garbage();
        double found = seconds_since_epoch();
        bool is_last = !has_destructors(&garbage);
        if (is_last || round < DESTRUCTOR_ROUNDS) freed += is_last ? free_garbage(&garbage) : run_destructors(&garbage);
        *(is_last ? &status->free_time : &status->destructor_time) += seconds_since_epoch() - found;
        free(garbage.items);
        if (is_last) break;
    }
    plan_next_collection(used_before);
    status->collector_time += seconds_since_epoch() - start;
    status->runs++;
    status->collected += freed;
    status->is_running = false;
    return freed;
}
