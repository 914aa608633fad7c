// rt/core/values/array_removal.c: takes entries out of an array, and finds a way past the holes that they leave.
#include "rt/core/memory/heap.h"
#include "rt/core/values/array_storage.h"
#include "rt/core/values/array_watcher.h"

static uint32_t clamp_position(uint32_t position, void *context) {
    const Array *array = context;
    return position < array->used ? position : array->used;
}

static void drop_trailing_holes(Array *array) {
    settle_next_index(array);
    while (array->used && array_slot_at(array, array->used - 1)->tag == TAG_UNDEFINED) array->used--;
    if (!array_is_hashed(array)) array->packed_used = array->used;
    array->cursor = clamp_position(array->cursor, array);
    if (UNLIKELY(array_is_watched(array))) array_move_watchers(array, clamp_position, array);
}

static void unlink_bucket(Array *array, uint32_t position) {
    Bucket *bucket = &array->buckets[position];
    uint32_t *link = chain_of(array, bucket->hash);
    while (*link != position) link = &array->buckets[*link].next;
    *link = bucket->next;
    if ((bucket->hash & STRING_HASH_BIT) && counts_keys(array)) string_release(bucket->string);
    bucket->hash = 0;
    bucket->index = 0;
}

INLINE bool starts_with_hole(const Array *array) {
    return array->used && array_slot_at(array, 0)->tag == TAG_UNDEFINED;
}

static Value take_at(Array *array, uint32_t position) {
    Value *slot = array_slot_at(array, position);
    Value value = *slot;
    *slot = VALUE_UNDEFINED;
    array->count--;
    if (array_is_hashed(array)) unlink_bucket(array, position);
    // Keeps current() and key() constant in time when a queue is drained from the front.
    if (array->cursor == position) array_set_cursor(array, array_seek(array, position));
    if (position + 1 == array->used) drop_trailing_holes(array);
    if (starts_with_hole(array)) array_slot_at(array, 0)->integer = array_seek(array, 0);
    return value;
}

bool array_remove(Array *array, Key key) {
    Value *found = array_find(array, key);
    if (!found) return false;
    value_release(take_at(array, array_position_of(array, found)));
    return true;
}

Value array_pop(Array *array) {
    uint32_t position = array_seek_back(array, array->used);
    Key key = array_key_at(array, position);
    bool was_highest = !key.string && key.index == array_next_index(array) - 1;
    Value value = take_at(array, position);
    if (was_highest) array->next_index = key.index;
    array->cursor = 0;
    return value_unwrap(value);
}

static void renumber_keys(Array *array) {
    bool stays_hashed = array_is_hashed(array) && array_has_watchers(array);
    Array *renumbered = stays_hashed ? array_new_hashed(array->count) : array_new(array->count);
    ARRAY_FOR_EACH(entry, array) {
        if (entry.key.string)
            array_set(renumbered, entry.key, value_retain(*entry.slot));
        else
            array_append(renumbered, value_retain(*entry.slot));
    }
    (array_is_hashed(array) ? array_move_watchers : array_move_watchers_on_elements)(array, position_without_holes,
                                                                                     array);
    array_swap_contents(array, renumbered);
    array_release(renumbered);
}

Value array_shift(Array *array) {
    Value value;
    if (array->packed_used == array->count && !array_has_watchers(array)) {
        value = *array->values;
        if (array->count > 1) array->values++, array->shifted++, array->capacity--;
        array->packed_used = array->used = --array->count;
        array->next_index = INT64_MIN;
    } else {
        value = take_at(array, array_seek(array, 0));
        renumber_keys(array);
    }
    array->cursor = 0;
    return value_unwrap(value);
}

static void leave_room(Array *array) {
    if (!uses_room(array)) return;
    if (!array_is_hashed(array)) {
        array_move_list(array, array->capacity);
        return;
    }
    char *block = memcpy(heap_take(hashed_size(array)), hashed_block(array), hashed_size(array));
    array->buckets = (Bucket *)(block + chains_size(array));
    array->header.flags &= ~ARRAY_USES_ROOM;
}

void array_swap_contents(Array *array, Array *other) {
    leave_room(array);
    leave_room(other);
    Array held = *array;
    Counted other_header = other->header;
    uint16_t changes = (held.header.flags ^ other_header.flags) & (ARRAY_HASHED | ARRAY_COUNTS_KEYS);
    *array = *other;
    *other = held;
    array->header = held.header;
    other->header = other_header;
    array->header.flags ^= changes;
    other->header.flags ^= changes;
}

uint32_t array_seek(const Array *array, uint32_t position) {
    if (position == 0 && starts_with_hole(array)) position = (uint32_t)array_slot_at(array, 0)->integer;
    for (; position < array->used; position++)
        if (array_slot_at(array, position)->tag != TAG_UNDEFINED) return position;
    return NO_POSITION;
}

uint32_t array_seek_back(const Array *array, uint32_t position) {
    if (position > array->used) position = array->used;
    while (position--)
        if (array_slot_at(array, position)->tag != TAG_UNDEFINED) return position;
    return NO_POSITION;
}
