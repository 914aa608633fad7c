// rt/core/values/array_bulk.c: adds many entries at once.
//
// A loop fills a local copy of the header, which no store to a bucket can change, so that it stays in registers.
#include "rt/core/values/array_bulk.h"

#include "rt/core/values/array_storage.h"

// An array that starts as a spread of another is seldom left at that.
enum { SPARE_BUCKETS = 2 };

// The new keys have come from `source`.
INLINE void finish_filling(Array *array, const Array *filled, const Array *source) {
    uint32_t first = array->used;
    array->count += filled->used - first;
    array->used = filled->used;
    if (counts_keys(array))
        retain_keys(array, first);
    else if (counts_keys(source))
        array_start_counting_keys(array);
}

// The key must be missing, and there must be room. Neither it nor the value is counted.
INLINE Bucket *copy_bucket(Array *filled, const Bucket *from) {
    int64_t key = from->index;
    Value value = {.bits = from->value.bits, .tag = from->value.tag};
    Bucket *bucket = add_bucket(filled, from->hash);
    bucket->index = key;
    value_move(&bucket->value, &value);
    return bucket;
}

INLINE void count_element(Value *element) {
    if (LIKELY(element->tag != TAG_REFERENCE))
        value_retain(*element);
    else
        *element = value_copy_element(*element);
}

Array *array_of_names(String *const *names, const Value *values, size_t count) {
    Array *array = array_new_hashed(count), filled = {.buckets = array->buckets, .mask = array->mask};
    uint16_t common_flags = STRING_LASTS;
    for (size_t i = 0; i < count; i++) {
        Bucket *bucket = add_bucket(&filled, string_hash(names[i]));
        bucket->string = names[i];
        common_flags &= names[i]->header.flags;
        value_move(&bucket->value, &values[i]);
    }
    array->count = array->used = filled.used;
    if (!common_flags) array_start_counting_keys(array);
    return array;
}

static Array *buckets_at(const Array *array, const uint32_t *positions, uint32_t count) {
    Array *chosen = array_new_hashed(count), filled = {.buckets = chosen->buckets, .mask = chosen->mask};
    for (uint32_t i = 0; i < count; i++) {
        Bucket *bucket = copy_bucket(&filled, &array->buckets[positions[i]]);
        count_element(&bucket->value);
        if (!(bucket->hash & STRING_HASH_BIT)) note_index(chosen, bucket->index);
    }
    finish_filling(chosen, &filled, array);
    return chosen;
}

Array *array_of_positions(const Array *array, const uint32_t *positions, uint32_t count) {
    if (count == 0) return array_empty();
    if (array_is_hashed(array)) return buckets_at(array, positions, count);
    uint32_t end = positions[count - 1] + 1;
    Array *chosen = end / 2 <= count ? array_new(end) : array_new_hashed(count);
    for (uint32_t i = 0; i < count; i++) {
        Value *element = array_insert_int(chosen, positions[i]);
        value_move(element, &array->values[positions[i]]);
        count_element(element);
    }
    return chosen;
}

Array *array_duplicate_with_room(const Array *array, size_t extra) {
    if (!array_is_hashed(array) || array->capacity - array->used >= extra || array->cursor || array_is_watched(array))
        return array_duplicate(array);
    Array *copy = array_new_hashed(array->count + extra), filled = {.buckets = copy->buckets, .mask = copy->mask};
    for (const Bucket *from = array->buckets, *end = from + array->used; from < end; from++)
        if (LIKELY(from->value.tag)) share_element(&copy_bucket(&filled, from)->value, array);
    finish_filling(copy, &filled, array);
    copy->next_index = array->next_index;
    return copy;
}

// Adds the entries up to the first that has an index, and gives that one. The names must all be new.
static const Bucket *add_leading_names(Array *array, const Array *source) {
    Array filled = {.buckets = array->buckets, .mask = array->mask, .used = array->used};
    const Bucket *from = source->buckets;
    for (const Bucket *end = from + source->used; from < end && (from->hash & STRING_HASH_BIT); from++)
        count_element(&copy_bucket(&filled, from)->value);
    finish_filling(array, &filled, source);
    return from;
}

// Names need no hashing and no test for room, and in an array that starts empty no search.
static bool merge_buckets(Array *array, const Array *source) {
    bool are_all_new = !array->count;
    if (!array_is_hashed(array))
        array_rehash(array, (size_t)array->count + source->count + (are_all_new ? SPARE_BUCKETS : 0));
    array_reserve(array, source->count);
    const Bucket *from = are_all_new ? add_leading_names(array, source) : source->buckets;
    for (const Bucket *end = source->buckets + source->used; from < end; from++) {
        if (UNLIKELY(!from->value.tag)) continue;
        Value value = value_copy_element((Value){.bits = from->value.bits, .tag = from->value.tag}), *found;
        if (UNLIKELY(!(from->hash & STRING_HASH_BIT))) {
            if (!array_append_slowly(array, value)) return false;
        } else if (!are_all_new && (found = find_hashed_name(array, from->string, from->hash))) {
            value_replace(found, value);
        } else {
            Bucket *bucket = add_bucket(array, from->hash);
            set_key(array, bucket, from->string);
            value_move(&bucket->value, &value);
            array->count++;
        }
    }
    return true;
}

bool array_merge_in(Array *array, const Array *source) {
    if (!source->count) return true;
    if (array_key_at(source, array_seek(source, 0)).string) return merge_buckets(array, source);
    array_reserve(array, source->count);
    if (array_append_run(array, source, 0, source->count)) return true;
    ARRAY_FOR_EACH(entry, source) {
        Value value = value_copy_element(*entry.slot);
        if (entry.key.string)
            array_set(array, entry.key, value);
        else if (!array_append(array, value))
            return false;
    }
    return true;
}

void array_append_copies(Array *array, Value value, size_t count) {
    Value *room = claim_room(array, count);
    if (value_is_counted(value)) value.counted->refs += (uint32_t)count;
    for (size_t i = 0; room && i < count; i++) room[i] = value;
    for (size_t i = 0; !room && i < count; i++) array_append(array, value);
}

bool array_append_run(Array *array, const Array *source, size_t start, size_t count) {
    Value *room = source != array && source->packed_used == source->count ? claim_room(array, count) : NULL;
    if (room) copy_elements(room, source->values + start, count, NULL);
    return room != NULL;
}
