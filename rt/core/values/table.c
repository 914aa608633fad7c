// rt/core/values/table.c: arrays as the runtime's tables from names to pointers.
#include "rt/core/memory/heap.h"
#include "rt/core/values/array.h"

static const Value *table_entry_caseless(const Array *table, const char *name, size_t length) {
    if (!table) return NULL;
    char small[128];
    char *lower = length <= sizeof small ? small : heap_allocate(length);
    for (size_t i = 0; i < length; i++) lower[i] = ascii_lower(name[i]);
    const Value *found = array_find_bytes(table, lower, length);
    if (lower != small) heap_free(lower);
    return found;
}

void *table_find_caseless(const Array *table, const char *name, size_t length) {
    const Value *found = table_entry_caseless(table, name, length);
    return found ? found->pointer : NULL;
}

void table_set(Array **table, String *name, const void *pointer) {
    if (!*table) *table = array_new_hashed(0);
    *array_place_name(array_separate(table), name) = value_pointer(pointer);
}

// Where a spelling was last found. A hint is checked before it is believed, so it may be stale or another name's.
enum { HINT_COUNT = 2048 };
static PER_PROCESS_ZEROED uint32_t hints[HINT_COUNT];

static uint32_t *hint_for(String *name, const void *owner) {
    return &hints[(string_hash(name) ^ (uintptr_t)owner / HEAP_GRAIN) % HINT_COUNT];
}

void table_hint_last(const Array *table, String *name, const void *owner) {
    *hint_for(name, owner) = array_end(table) - 1;
}

void *table_find_named(const Array *table, String *name, size_t name_offset, const void *owner) {
    if (!table) return NULL;
    uint32_t *hint = hint_for(name, owner);
    char *hinted = *hint < array_end(table) ? table->buckets[*hint].value.pointer : NULL;
    if (hinted && string_equals(*(String **)(hinted + name_offset), name)) return hinted;
    const Value *found = table_entry_caseless(table, name->bytes, name->length);
    if (found) *hint = array_position_of(table, found);
    return found ? found->pointer : NULL;
}
