// rt/core/values/array_storage.h: the two layouts of an array, for array*.c alone.
//
// A packed array's next index is the larger of `used` and `next_index`, so that appending need not write the latter.
// A hashed array has at least twice as many chains as buckets, and its block holds the chains' heads, then the buckets.
// A small array starts with its storage in its own block, whose room is left idle if the array outgrows it.
// A hole at position 0 holds a position before which all are holes, so a queue drained by unset() finds its front.
// Keys are counted only once one is not a literal, since every copy of a record would otherwise write to them.
#pragma once

#include "rt/core/values/array.h"

// Moves the elements, without holes, to new buckets.
void array_rehash(Array *array, size_t capacity);
// Moves a list to a block of its own, with no room before it.
void array_move_list(Array *array, size_t capacity);
// Adds a null under an index that is missing.
Value *array_insert_int(Array *array, int64_t index);
void array_start_counting_keys(Array *array);

INLINE uint32_t *chain_of(const Array *array, uint32_t hash) {
    return (uint32_t *)array->buckets - 1 - (hash & array->mask);
}
INLINE size_t chains_size(const Array *array) { return ((size_t)array->mask + 1) * sizeof(uint32_t); }
INLINE size_t hashed_size(const Array *array) { return chains_size(array) + array->capacity * sizeof(Bucket); }
INLINE char *hashed_block(const Array *array) { return (char *)array->buckets - chains_size(array); }
INLINE bool uses_room(const Array *array) { return array->header.flags & ARRAY_USES_ROOM; }
INLINE bool counts_keys(const Array *array) { return array->header.flags & ARRAY_COUNTS_KEYS; }

INLINE void retain_keys(const Array *array, uint32_t first) {
    for (const Bucket *bucket = array->buckets + first, *end = array->buckets + array->used; bucket < end; bucket++)
        if (LIKELY(bucket->hash & STRING_HASH_BIT)) string_retain(bucket->string);
}

INLINE void set_key(Array *array, Bucket *bucket, String *name) {
    bucket->string = name;
    if (counts_keys(array))
        string_retain(name);
    else if (UNLIKELY(!(name->header.flags & STRING_LASTS)))
        array_start_counting_keys(array);
}

// A reference that only the array holds stops being one, unless it is the array's way of holding itself.
INLINE void share_element(Value *element, const Array *source) {
    if (!value_is_counted(*element)) return;
    const Value *referent = UNLIKELY(element->tag == TAG_REFERENCE) ? &element->reference->value : NULL;
    if (referent && !(referent->tag == TAG_ARRAY && referent->array == source))
        *element = value_copy_element(*element);
    else
        element->counted->refs++;
}

INLINE void copy_elements(Value *restrict copies, const Value *restrict originals, size_t count, const Array *source) {
    for (size_t i = 0; i < count; i++) {
        value_move(&copies[i], &originals[i]);
        if (UNLIKELY(originals[i].tag >= TAG_STRING)) share_element(&copies[i], source);
    }
}

INLINE void settle_next_index(Array *array) {
    if (array->packed_used && array->next_index < array->packed_used) array->next_index = array->packed_used;
}

INLINE void note_index(Array *array, int64_t index) {
    if (index >= array->next_index) array->next_index = index == INT64_MAX ? INT64_MAX : index + 1;
}

INLINE uint64_t word_at(const char *bytes, size_t size) {
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

// Their hashes are equal, so they almost surely are. Calling memcmp would make every look-up save registers.
INLINE bool are_same_names(const String *one, const String *other) {
    const char *left = one->bytes, *right = other->bytes;
    size_t length = one->length;
    if (length != other->length) return false;
    if (length < 4) return !length || (word_at(left, 2) == word_at(right, 2) && left[length - 1] == right[length - 1]);
    if (length < 8)
        return word_at(left, 4) == word_at(right, 4) && word_at(left + length - 4, 4) == word_at(right + length - 4, 4);
    for (size_t offset = 0; offset + 8 < length; offset += 8)
        if (word_at(left + offset, 8) != word_at(right + offset, 8)) return false;
    return word_at(left + length - 8, 8) == word_at(right + length - 8, 8);
}

INLINE Value *find_hashed_name(const Array *array, const String *name, uint32_t hash) {
    for (uint32_t position = *chain_of(array, hash); position != NO_POSITION;) {
        Bucket *bucket = &array->buckets[position];
        if (LIKELY(bucket->hash == hash) && (LIKELY(bucket->string == name) || are_same_names(bucket->string, name)))
            return &bucket->value;
        position = bucket->next;
    }
    return NULL;
}

INLINE Bucket *add_bucket(Array *array, uint32_t hash) {
    uint32_t *chain = chain_of(array, hash), position = array->used++, next = *chain;
    Bucket *bucket = &array->buckets[position];
    *chain = position;
    bucket->hash = hash;
    bucket->next = next;
    return bucket;
}

// NULL unless that many can simply be written after the last element.
INLINE Value *claim_room(Array *array, size_t count) {
    uint32_t used = array->used;
    if (array_is_hashed(array) || array->capacity - used < count || array->next_index > used || !count) return NULL;
    array->packed_used = array->used = used + (uint32_t)count;
    array->count += (uint32_t)count;
    return &array->values[used];
}
