// rt/core/memory/collector.c: every cycle passes through an object or a reference, so the search starts from all of
// those.
//
// First each count that one reachable block holds on another is taken away. Blocks with counts left are held from
// outside; they and all that they reach get their counts back. What remains is garbage.
//
// Two things keep the work in step with what has changed. Survivors become old, and most planned collections pass old
// blocks by. And once a program asks for collections beside a large heap, survivors also become quiet: garbage can only
// come about by a release, which wakes a quiet block, so the search need not start from those that are still quiet.
#include "rt/core/memory/collector.h"

#include <stdlib.h>

#include "core_stubs.h"
#include "rt/core/classes/lazy.h"
#include "rt/core/memory/heap.h"
#include "rt/core/memory/sanitizers.h"
#include "rt/core/request/image.h"
#include "rt/core/request/output.h"
#include "rt/core/values/reference.h"

enum { MARK_YOUNG, MARK_OLD, MARK_SUSPECT, MARK_REVIVED, MARK_NONE };
enum { SMALLEST_GROWTH = 8 << 20, SMALLEST_GROWTH_NEAR_LIMIT = 1 << 20, DESTRUCTOR_ROUNDS = 2, MOST_YOUNG_RUNS = 32 };
enum { FIRST_FULL_COLLECTION = 64 << 20, SMALLEST_QUIET_HEAP = 10000, SMALLEST_RESOURCE_GROWTH = 400, WORD_BITS = 64 };

typedef enum Extent { EXTENT_YOUNG, EXTENT_AWAKE, EXTENT_ALL } Extent;

// Not on the heap, so that collecting cannot exceed the memory limit.
typedef struct Blocks {
    Counted **items;
    size_t count, capacity;
} Blocks;

typedef enum Pass { PASS_SUBTRACT, PASS_REVIVE, PASS_RESTORE } Pass;

enum { FETCHED_AHEAD = 16, FETCHED_SIZE = 3 * 64 };

struct Visitor {
    Pass pass;
    uint8_t passed_mark;               // blocks that have it are left alone
    Blocks pending;                    // blocks whose children are yet to be visited
    Blocks suspects;                   // every block reached
    Blocks keyed;                      // pairs of a key and a value that waits for the key to prove alive
    Counted *fetching[FETCHED_AHEAD];  // a ring of children that are yet to be visited, and of NULL
    size_t turn;
};

static StateKey status_key = {.size = sizeof(CollectorStatus)};

CollectorStatus *collector_status(void) { return request_state(&status_key); }

static PER_REQUEST struct {
    size_t next_full;   // when this much of the heap is left after a collection of the young, all is looked at
    size_t young_runs;  // or after so many of those, since old garbage may hold much that is outside the heap
    bool finds_garbage, makes_quiet;
    int64_t open_count, next_open_count;
    size_t quiet_word_count;
} plan = {.next_full = FIRST_FULL_COLLECTION, .next_open_count = SMALLEST_RESOURCE_GROWTH};

static PER_PROCESS uint64_t *quiet_objects;  // a bit for each id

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

INLINE bool may_be_traced(Value value) { return value.tag > TAG_STRING && value.tag != TAG_RESOURCE; }
INLINE bool is_traced(Value value) { return may_be_traced(value) && !(value.counted->flags & COUNTED_STATIC); }

static void cover_all_objects(void) {
    size_t count = object_id_limit() / WORD_BITS + 1, old_count = plan.quiet_word_count;
    if (count <= old_count) return;
    uint64_t *words = realloc(quiet_objects, count * sizeof *words);
    if (!words) fatal_error("Out of memory while collecting cycles");
    memset(words + old_count, 0, (count - old_count) * sizeof *words);
    quiet_objects = words;
    plan.quiet_word_count = count;
}

INLINE void toggle_quiet(Counted *block) {
    block->refs ^= QUIET_BIT;
    if (block->tag != TAG_OBJECT) return;
    uint32_t id = ((Object *)block)->id;
    quiet_objects[id / WORD_BITS] ^= (uint64_t)1 << id % WORD_BITS;
}

// A search cannot start from an array, so the objects and references in it stand in.
static void wake_contents(Counted *array) {
    Blocks pending = {0};
    push(&pending, array);
    while (pending.count) {
        const Array *next = (Array *)pending.items[--pending.count];
        ARRAY_FOR_EACH(entry, next) {
            if (!is_traced(*entry.slot) || !(entry.slot->counted->refs & QUIET_BIT)) continue;
            toggle_quiet(entry.slot->counted);
            if (entry.slot->tag == TAG_ARRAY) push(&pending, entry.slot->counted);
        }
    }
    free(pending.items);
}

bool collector_wake(Counted *block) {
    if (block->flags & COUNTED_STATIC) return false;  // its count has only grown very large
    toggle_quiet(block);
    if (block->refs && block->tag == TAG_ARRAY) wake_contents(block);
    return !block->refs;
}

INLINE void suspect(Visitor *visitor, Counted *block) {
    if (UNLIKELY(block->refs & QUIET_BIT)) toggle_quiet(block);
    block->mark = MARK_SUSPECT;
    push(&visitor->pending, block);
}

INLINE void visit_block(Visitor *visitor, Pass pass, Counted *block) {
    if (block->mark == visitor->passed_mark) return;
    block->refs += pass == PASS_SUBTRACT ? (uint32_t)-1 : 1;
    if (pass == PASS_SUBTRACT && block->mark != MARK_SUSPECT) suspect(visitor, block);
    if (pass != PASS_REVIVE || block->mark != MARK_SUSPECT) return;
    block->mark = MARK_REVIVED;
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

// A search mostly waits on memory. So a child is fetched now, and visited when others have been fetched behind it.
INLINE void visit_in_turn(Visitor *visitor, Pass pass, Counted *child) {
    Counted **entry = &visitor->fetching[visitor->turn++ % FETCHED_AHEAD], *ready = *entry;
    for (size_t offset = 0; offset < FETCHED_SIZE; offset += 64) __builtin_prefetch((char *)child + offset, 1);
    *entry = child;
    if (ready && !(ready->flags & COUNTED_STATIC)) visit_block(visitor, pass, ready);
}

INLINE void visit_values(Visitor *visitor, Pass pass, const Value *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (pass == PASS_RESTORE && is_traced(values[i])) visit_block(visitor, pass, values[i].counted);
        if (pass != PASS_RESTORE && may_be_traced(values[i])) visit_in_turn(visitor, pass, values[i].counted);
    }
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

static void subtract_pending(Visitor *visitor) {
    while (visitor->pending.count) {
        Counted *block = visitor->pending.items[--visitor->pending.count];
        push(&visitor->suspects, block);
        visit_children(visitor, PASS_SUBTRACT, block);
    }
}

// Goes on until no child is left in the ring.
static void finish_pass(Visitor *visitor, void (*visit_pending)(Visitor *visitor)) {
    do {
        visit_pending(visitor);
        for (Counted **entry = visitor->fetching; entry < visitor->fetching + FETCHED_AHEAD; entry++) {
            if (*entry && !((*entry)->flags & COUNTED_STATIC)) visit_block(visitor, visitor->pass, *entry);
            *entry = NULL;
        }
    } while (visitor->pending.count);
}

static void subtract_from(Visitor *visitor, Counted *root) {
    if (root->mark == MARK_SUSPECT || root->mark == visitor->passed_mark || !counted_holders(root) ||
        (root->flags & COUNTED_STATIC))
        return;
    suspect(visitor, root);
    subtract_pending(visitor);
}

static void subtract_from_reference(Reference *reference, void *visitor) {
    if (is_traced(reference->value)) subtract_from(visitor, &reference->header);
}

static void subtract_from_awake_reference(Reference *reference, void *visitor) {
    if (!(reference->header.refs & QUIET_BIT)) subtract_from_reference(reference, visitor);
}

static void subtract_from_objects(Visitor *visitor, bool passes_quiet) {
    for (size_t word = 0, limit = object_id_limit(); word * WORD_BITS < limit; word++) {
        uint64_t wanted = passes_quiet && word < plan.quiet_word_count ? ~quiet_objects[word] : UINT64_MAX;
        for (; wanted; wanted &= wanted - 1) {
            size_t id = word * WORD_BITS + (size_t)__builtin_ctzll(wanted);
            Object *object = id < limit ? object_with_id((uint32_t)id) : NULL;
            if (object) subtract_from(visitor, &object->header);
        }
    }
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
            finish_pass(visitor, revive_pending);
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
        block->mark = MARK_REVIVED;
        push(&visitor->pending, block);
        revive_pending(visitor);
    }
    finish_pass(visitor, revive_pending);
    while (revive_keyed(visitor)) {
    }
    for (size_t i = 1; i < visitor->keyed.count; i += 2) visit_block(visitor, PASS_RESTORE, visitor->keyed.items[i]);
}

// Destruction ends with no release, and what a WeakMap holds can become garbage through the release of a key.
static bool may_be_quiet(const Counted *block) {
    if (block->tag != TAG_OBJECT) return block->tag != TAG_BOX;
    return !(block->flags & OBJECT_DESTRUCTED) && ((const Object *)block)->class != &class_WeakMap;
}

static void settle_survivor(Counted *block, bool makes_quiet) {
    block->mark = MARK_OLD;
    if (makes_quiet && may_be_quiet(block)) toggle_quiet(block);
}

// Leaves every count as it found it.
static Blocks find_garbage(Extent extent) {
    Visitor visitor = {.pass = PASS_SUBTRACT, .passed_mark = extent == EXTENT_YOUNG ? MARK_OLD : MARK_NONE};
    subtract_from_objects(&visitor, extent != EXTENT_ALL);
    references_for_each(extent == EXTENT_ALL ? subtract_from_reference : subtract_from_awake_reference, &visitor);
    finish_pass(&visitor, subtract_pending);
    revive_held(&visitor);

    Blocks garbage = visitor.suspects;
    visitor.pass = PASS_RESTORE;
    for (size_t i = 0; i < garbage.count; i++)
        if (garbage.items[i]->mark == MARK_SUSPECT) visit_children(&visitor, PASS_RESTORE, garbage.items[i]);
    plan.makes_quiet |= extent == EXTENT_AWAKE && !request.image->hides_releases &&
                        (garbage.count >= SMALLEST_QUIET_HEAP || collects_always());
    bool makes_quiet = plan.makes_quiet && extent != EXTENT_YOUNG;
    if (makes_quiet) cover_all_objects();
    garbage.count = 0;
    for (size_t i = 0; i < visitor.suspects.count; i++) {
        Counted *block = visitor.suspects.items[i];
        if (block->mark == MARK_SUSPECT)
            (garbage.items[garbage.count++] = block)->mark = MARK_YOUNG;
        else
            settle_survivor(block, makes_quiet);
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

static size_t collect(Extent extent) {
    CollectorStatus *status = collector_status();
    status->is_running = true;
    size_t freed = 0;
    double start = seconds_since_epoch();
    for (int round = 0; round <= DESTRUCTOR_ROUNDS; round++) {
        Blocks garbage = find_garbage(extent);
        double found = seconds_since_epoch();
        bool is_last = !has_destructors(&garbage);
        if (is_last || round < DESTRUCTOR_ROUNDS) freed += is_last ? free_garbage(&garbage) : run_destructors(&garbage);
        *(is_last ? &status->free_time : &status->destructor_time) += seconds_since_epoch() - found;
        free(garbage.items);
        if (is_last) break;
    }
    if (freed && !plan.finds_garbage && plan.next_full > 2 * heap.used + SMALLEST_GROWTH)
        plan.next_full = 2 * heap.used + SMALLEST_GROWTH;
    plan.finds_garbage |= freed > 0;
    status->collector_time += seconds_since_epoch() - start;
    status->runs++;
    status->collected += freed;
    status->is_running = false;
    return freed;
}

// Planning.

// Even a collection of the young has to pass the old objects, so the wait is in proportion to the heap.
static void plan_next_collection(void) {
    size_t growth = plan.finds_garbage ? heap.used / 4 : heap.used / 3 + SMALLEST_GROWTH;
    size_t room = heap.limit > heap.used ? heap.limit - heap.used : 0;
    if (growth < SMALLEST_GROWTH) growth = SMALLEST_GROWTH;
    if (heap.limit && growth > room - room / 4) growth = room - room / 4;
    if (growth < SMALLEST_GROWTH_NEAR_LIMIT) growth = SMALLEST_GROWTH_NEAR_LIMIT;
    heap.next_collection = collects_always() ? 0 : heap.used + growth;
}

// It comes sooner for a program that is known to make cycles.
static void plan_full_collection(void) {
    size_t size = heap.used > SMALLEST_GROWTH ? heap.used : SMALLEST_GROWTH;
    plan.young_runs = 0;
    plan.next_full = plan.finds_garbage ? size + size / 2 : 4 * size;
}

static bool is_full_collection_due(void) {
    bool is_near_limit = heap.limit && heap.used + heap.used / 4 > heap.limit;
    return heap.used > plan.next_full || plan.young_runs >= MOST_YOUNG_RUNS || is_near_limit || collects_always();
}

size_t collect_cycles(void) {
    if (collector_status()->is_running) return 0;
    size_t freed = collect(EXTENT_AWAKE);
    if (!plan.makes_quiet) plan_full_collection();
    plan_next_collection();
    return freed;
}

void collect_everything(void) {
    collect(EXTENT_ALL);
    references_trim();
    plan_full_collection();
}

void collect_as_planned(void) {
    if (collector_status()->is_running) return;
    int64_t open_before = plan.open_count;
    bool is_for_resources = open_before >= plan.next_open_count;
    collect(EXTENT_YOUNG);
    plan.young_runs++;
    if (is_full_collection_due() || (is_for_resources && plan.open_count > open_before - SMALLEST_RESOURCE_GROWTH / 2))
        collect_everything();
    if (is_for_resources) plan.next_open_count = plan.open_count + plan.open_count / 2 + SMALLEST_RESOURCE_GROWTH;
    plan_next_collection();
}

void collector_note_opened(void) {
    if (++plan.open_count >= plan.next_open_count) request.interrupts |= INTERRUPT_COLLECT;
}

void collector_note_closed(void) { plan.open_count--; }
