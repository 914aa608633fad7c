// rt/core/values/array.c: makes, copies, searches, grows and frees arrays. array_storage.h has their layouts.
#include "rt/core/values/array.h"

#include "rt/core/errors/errors.h"
#include "rt/core/memory/heap.h"
#include "rt/core/values/array_storage.h"
#include "rt/core/values/array_watcher.h"
#include "rt/core/values/release.h"

enum { SMALLEST_CAPACITY = 4, SMALLEST_CHAINS = 2 * sizeof(uint32_t) * SMALLEST_CAPACITY };
enum { LARGEST_ROOM = 512 };
enum { CACHE_LINE = 64, FETCHED_AHEAD = 4 * CACHE_LINE };

Array empty_array = {.header = STATIC_HEADER(TAG_ARRAY), .next_index = INT64_MIN};

bool bytes_spell_index(const char *bytes, size_t length, int64_t *index) {
    bool is_negative = bytes[0] == '-';
    const char *digits = bytes + is_negative;
    size_t count = length - is_negative;
    if (length == 0 || count == 0 || count > 19 || (digits[0] == '0' && length > 1)) return false;
    uint64_t magnitude = 0;
    for (size_t i = 0; i < count; i++) {
        if (digits[i] < '0' || digits[i] > '9') return false;
        magnitude = magnitude * 10 + (uint64_t)(digits[i] - '0');
    }
    if (magnitude - is_negative > INT64_MAX) return false;
    *index = (int64_t)(is_negative ? -magnitude : magnitude);
    return true;
}

// Consecutive keys fall in consecutive chains, and keys that differ only in high bits still spread.
INLINE uint32_t hash_index(int64_t index) {
    uint64_t bits = (uint64_t)index;
    return (uint32_t)(bits + ((bits >> 10) * 0x9E3779B97F4A7C15U >> 32)) & ~STRING_HASH_BIT;
}

INLINE size_t packed_size(const Array *array) { return ((size_t)array->capacity + array->shifted) * sizeof(Value); }

static uint32_t checked_capacity(size_t capacity) {
    if (capacity > ARRAY_MAX_COUNT)
        fatal_error("Possible integer overflow in memory allocation (%zu * %zu + %zu)", capacity, sizeof(Bucket),
                    sizeof(Bucket));
    return (uint32_t)capacity;
}

// Gives a header that is not filled in, and storage of this size, which is a multiple of a Value's.
INLINE Array *allocate(uint16_t flags, size_t size, char **storage) {
    bool fits = LIKELY(size <= LARGEST_ROOM);
    Array *array = heap_take(sizeof(Array) + (fits ? size : 0));
    counted_start(&array->header, TAG_ARRAY,
                  fits ? flags | ARRAY_USES_ROOM | size / sizeof(Value) << ARRAY_ROOM_SHIFT : flags);
    *storage = fits ? (char *)(array + 1) : heap_take(size);
    return array;
}

// The compiler would clear the zeros with stores that straddle the fields, on which their first loads would stall.
INLINE Array *allocate_empty(uint16_t flags, size_t size, char **storage) {
    Array *array = allocate(flags, size, storage);
    array->packed_used = array->count = array->used = array->mask = array->cursor = 0;
    array->next_index = INT64_MIN;
    return array;
}

// It has the original's counts and positions.
INLINE Array *allocate_like(const Array *original, size_t size, char **storage) {
    Array *array = allocate(original->header.flags & (ARRAY_HASHED | ARRAY_COUNTS_KEYS), size, storage);
    memcpy(&array->packed_used, &original->packed_used, sizeof(Array) - sizeof(Counted));
    return array;
}

INLINE Array *allocate_list(size_t wanted) {
    uint32_t capacity = wanted ? checked_capacity(wanted) : SMALLEST_CAPACITY;
    char *storage;
    Array *array = allocate_empty(0, capacity * sizeof(Value), &storage);
    array->capacity = capacity;
    array->values = (Value *)storage;
    return array;
}

Array *array_new(size_t capacity) { return allocate_list(capacity); }

Array *array_new_unfilled(size_t count) {
    Array *array = allocate_list(count);
    array->count = array->used = array->packed_used = (uint32_t)count;
    return array;
}

// Their size is a multiple of the smallest, and for most arrays too small to be worth a call.
INLINE void clear_chains(char *chains, size_t size) {
    enum { HALF = 2 * SMALLEST_CHAINS };
    if (size == SMALLEST_CHAINS) {
        memset(chains, 0xFF, SMALLEST_CHAINS);
    } else if (size <= (size_t)2 * HALF) {
        memset(chains, 0xFF, HALF);
        memset(chains + size - HALF, 0xFF, HALF);
    } else {
        memset(chains, 0xFF, size);
    }
}

// Has only a capacity and a mask.
INLINE Array table_for(size_t wanted) {
    uint32_t capacity = wanted < SMALLEST_CAPACITY ? SMALLEST_CAPACITY : checked_capacity(wanted);
    return (Array){.capacity = capacity, .mask = UINT32_MAX >> (__builtin_clz(capacity - 1) - 1)};
}

INLINE void start_table(Array *array, const Array *table, char *block) {
    size_t chains = chains_size(table);
    clear_chains(block, chains);
    for (size_t line = 0; line < FETCHED_AHEAD; line += CACHE_LINE) __builtin_prefetch(block + chains + line, 1);
    array->capacity = table->capacity;
    array->mask = table->mask;
    array->buckets = (Bucket *)(block + chains);
}

INLINE Array *allocate_hashed(size_t capacity) {
    Array table = table_for(capacity);
    char *block;
    Array *array = allocate_empty(ARRAY_HASHED, hashed_size(&table), &block);
    start_table(array, &table, block);
    return array;
}

Array *array_new_hashed(size_t capacity) { return allocate_hashed(capacity); }

INLINE void free_storage(const Array *array) {
    if (uses_room(array)) return;
    if (array_is_hashed(array))
        heap_give(hashed_block(array), hashed_size(array));
    else
        heap_give(array->values - array->shifted, packed_size(array));
}

APART void array_start_counting_keys(Array *array) {
    array->header.flags |= ARRAY_COUNTS_KEYS;
    retain_keys(array, 0);
}

// Lists of numbers are passed over four at a time.
INLINE void release_elements(const Value *values, size_t count) {
    _Static_assert(TAG_STRING == 8, "one bit tells whether a tag is counted");
    size_t i = 0;
    while (i + 4 <= count && (values[i].tag | values[i + 1].tag | values[i + 2].tag | values[i + 3].tag) < TAG_STRING)
        i += 4;
    for (; i < count; i++) value_release_part(values[i]);
}

INLINE void release_buckets(const Array *array, bool with_keys) {
    for (Bucket *bucket = array->buckets, *end = bucket + array->used; bucket < end; bucket++) {
        value_release_part(bucket->value);
        if (with_keys && LIKELY(bucket->hash & STRING_HASH_BIT) && UNLIKELY(--bucket->string->header.refs == 0))
            string_destroy(bucket->string);
    }
}

void array_destroy(Array *array) {
    if (!array_is_hashed(array))
        release_elements(array->values, array->used);
    else if (counts_keys(array))
        release_buckets(array, true);
    else
        release_buckets(array, false);
    if (UNLIKELY(array_is_watched(array))) watchers_forget(array);
    free_storage(array);
    heap_give(array, sizeof(Array) + (array->header.flags >> ARRAY_ROOM_SHIFT) * sizeof(Value));
}

INLINE Array *copy_table(const Array *original) {
    size_t chains = chains_size(original), size = chains + original->used * sizeof(Bucket);
    char *block;
    Array *copy = allocate_like(original, hashed_size(original), &block);
    const char *from = hashed_block(original);
    if (size > LARGEST_ROOM) memcpy(block, from, size);
    for (size_t offset = 0; size <= LARGEST_ROOM && offset < size; offset += sizeof(Bucket)) {
        __asm__("");  // or the loop becomes a call, which it has too few rounds to be worth
        memcpy(block + offset, from + offset, sizeof(Bucket));
    }
    copy->buckets = (Bucket *)(block + chains);
    if (counts_keys(copy)) retain_keys(copy, 0);
    return copy;
}

INLINE Array *copy_list(const Array *original) {
    uint32_t capacity = original->used ? original->used : SMALLEST_CAPACITY;
    char *storage;
    Array *copy = allocate_like(original, capacity * sizeof(Value), &storage);
    copy->shifted = 0;
    copy->capacity = capacity;
    copy->values = (Value *)storage;
    copy_elements(copy->values, original->values, original->used, original);
    return copy;
}

// The copy has the same positions as the original.
Array *array_duplicate(const Array *array) {
    Array *copy = array_is_hashed(array) ? copy_table(array) : copy_list(array);
    if (array_is_hashed(array))
        for (Bucket *bucket = copy->buckets, *end = bucket + copy->used; bucket < end; bucket++)
            share_element(&bucket->value, array);
    if (UNLIKELY(array_is_watched(array))) watchers_note_copy(array, copy);
    return copy;
}

Array *array_of_shape(const Array *shape) {
    return array_is_hashed(shape) ? copy_table(shape) : array_duplicate(shape);
}

Array *array_copy_bytes(const Array *array, Array *copy, void *(*allocate)(size_t size)) {
    bool is_hashed = array_is_hashed(array);
    size_t before = is_hashed ? chains_size(array) : 0;
    size_t size = before + array->used * (is_hashed ? sizeof(Bucket) : sizeof(Value));
    *copy = *array;
    copy->header.flags = is_hashed ? ARRAY_HASHED | ARRAY_COUNTS_KEYS : 0;
    copy->values = (Value *)((char *)memcpy(allocate(size), (char *)array->values - before, size) + before);
    if (!is_hashed) copy->shifted = 0;
    return copy;
}

Array *array_unshare(Array *array) {
    if (array == &empty_array) {
        array->header.refs--;
        return array_new(SMALLEST_CAPACITY);
    }
    if (UNLIKELY(counted_holders(&array->header) == 1)) {
        array->header.refs = 1;  // it was only quiet
        return array;
    }
    Array *copy = array_duplicate(array);
    array_release(array);
    return copy;
}

bool array_is_list(const Array *array) {
    if (!array_is_hashed(array)) return array->count == array->used;
    int64_t expected = 0;
    ARRAY_FOR_EACH(entry, array) {
        if (entry.key.string || entry.key.index != expected++) return false;
    }
    return true;
}

int64_t array_next_index(const Array *array) {
    if (!array_is_hashed(array)) return array->next_index > array->used ? array->next_index : array->used;
    return array->next_index == INT64_MIN ? 0 : array->next_index;
}

// Lookups.

Value *array_find_hashed_int(const Array *array, int64_t index) {
    uint32_t hash = hash_index(index);
    for (uint32_t position = *chain_of(array, hash); position != NO_POSITION;) {
        Bucket *bucket = &array->buckets[position];
        if (bucket->index == index && bucket->hash == hash) return &bucket->value;
        position = bucket->next;
    }
    return NULL;
}

static __attribute__((noinline)) Value *hash_and_find(const Array *array, String *name) {
    return find_hashed_name(array, name, string_compute_hash(name));
}

Value *array_find_name(const Array *array, String *name) {
    if (!array_is_hashed(array)) return NULL;
    return name->hash ? find_hashed_name(array, name, name->hash) : hash_and_find(array, name);
}

Value *array_find_bytes(const Array *array, const char *name, size_t length) {
    if (!array_is_hashed(array)) return NULL;
    uint32_t hash = hash_bytes(name, length);
    for (uint32_t position = *chain_of(array, hash); position != NO_POSITION;) {
        Bucket *bucket = &array->buckets[position];
        if (bucket->hash == hash && bucket->string->length == length && !memcmp(bucket->string->bytes, name, length))
            return &bucket->value;
        position = bucket->next;
    }
    return NULL;
}

void *table_find_caseless(const Array *table, const char *name, size_t length) {
    if (!table || !array_is_hashed(table)) return NULL;
    uint32_t hash = hash_lowered_bytes(name, length);
    for (uint32_t position = *chain_of(table, hash); position != NO_POSITION;) {
        const Bucket *bucket = &table->buckets[position];
        if (bucket->hash == hash && bucket->string->length == length &&
            bytes_equal_caseless(bucket->string->bytes, name, length))
            return bucket->value.pointer;
        position = bucket->next;
    }
    return NULL;
}

// Growth.

static void renumber_positions(Array *array) {
    array->cursor = position_without_holes(array->cursor, array);
    array_move_watchers(array, position_without_holes, array);
}

APART void array_rehash(Array *array, size_t capacity) {
    if (array->count != array->used) renumber_positions(array);
    settle_next_index(array);
    Array old = *array;
    Array table = table_for(capacity);
    start_table(array, &table, heap_take(hashed_size(&table)));
    array->header.flags = (array->header.flags | ARRAY_HASHED) & ~ARRAY_USES_ROOM;
    array->packed_used = 0;
    Array grown = {.buckets = array->buckets, .mask = array->mask};  // which stays in registers
    for (uint32_t position = 0; position < old.used; position++) {
        const Value *value = array_slot_at(&old, position);
        if (value->tag == TAG_UNDEFINED) continue;
        bool was_hashed = array_is_hashed(&old);
        Bucket *bucket = add_bucket(&grown, was_hashed ? old.buckets[position].hash : hash_index(position));
        bucket->index = was_hashed ? old.buckets[position].index : position;
        value_move(&bucket->value, value);
    }
    array->used = grown.used;
    free_storage(&old);
}

INLINE Bucket *insert_bucket(Array *array, uint32_t hash) {
    if (UNLIKELY(!array_is_hashed(array)))
        array_rehash(array, array->capacity > array->count ? array->capacity : 2 * (size_t)array->count);
    else if (UNLIKELY(array->used == array->capacity))
        array_rehash(array, array->count < SMALLEST_CAPACITY ? 2 * SMALLEST_CAPACITY : 2 * (size_t)array->count);
    Bucket *bucket = add_bucket(array, hash);
    bucket->value.tag = TAG_NULL;
    array->count++;
    return bucket;
}

void array_move_list(Array *array, size_t capacity) {
    size_t size = checked_capacity(capacity) * sizeof(Value);
    if (uses_room(array)) {
        array->values = memcpy(heap_take(size), array->values, array->used * sizeof(Value));
    } else {
        Value *block = array->values - array->shifted;
        if (array->shifted) memmove(block, array->values, array->used * sizeof(Value));
        array->values = heap_retake(block, packed_size(array), size);
    }
    array->header.flags &= ~ARRAY_USES_ROOM;
    array->capacity = (uint32_t)capacity;
    array->shifted = 0;
}

static void grow_packed(Array *array, size_t needed) {
    // A queue comes to touch all the room that it is given, so it is given less.
    size_t capacity = (size_t)array->used + (array->shifted ? array->used / 2 : array->used);
    if (capacity < needed) capacity = needed;
    array_move_list(array, capacity < SMALLEST_CAPACITY ? SMALLEST_CAPACITY : capacity);
}

// Keys must rise, and at least about half of the positions must be filled.
static bool can_stay_packed(const Array *array, int64_t index) {
    return !array_is_hashed(array) && index >= array->used &&
           (index < array->capacity || index < 2 * (int64_t)array->count + 8);
}

INLINE Value *extend_packed(Array *array, int64_t index) {
    array->packed_used = array->used = (uint32_t)index + 1;
    array->count++;
    array->values[index].tag = TAG_NULL;
    return &array->values[index];
}

Value *array_insert_int(Array *array, int64_t index) {
    if (can_stay_packed(array, index)) {
        if (index >= array->capacity) grow_packed(array, (size_t)index + 1);
        while (array->used < index) array->values[array->used++] = VALUE_UNDEFINED;
        return extend_packed(array, index);
    }
    Bucket *bucket = insert_bucket(array, hash_index(index));
    bucket->index = index;
    note_index(array, index);
    return &bucket->value;
}

Value *array_place_int(Array *array, int64_t index) {
    if (index == array->used && index < array->capacity && !array_is_hashed(array)) return extend_packed(array, index);
    Value *found = array_find_int(array, index);
    return found ? found : array_insert_int(array, index);
}

Value *array_place_name(Array *array, String *name) {
    uint32_t hash = string_hash(name);
    Value *found = array_is_hashed(array) ? find_hashed_name(array, name, hash) : NULL;
    if (found) return found;
    Bucket *bucket = insert_bucket(array, hash);
    set_key(array, bucket, name);
    return &bucket->value;
}

void array_add_name(Array *array, String *name, Value value) {
    Bucket *bucket = insert_bucket(array, string_hash(name));
    set_key(array, bucket, name);
    value_move(&bucket->value, &value);
}

void table_set(Array **table, String *name, const void *pointer) {
    if (!*table) *table = array_new_hashed(0);
    *array_place_name(array_separate(table), name) = value_pointer(pointer);
}

Value *array_place_next(Array *array) {
    int64_t index = array_next_index(array);
    return index == INT64_MAX && array_find_int(array, index) ? NULL : array_insert_int(array, index);
}

void array_set_c(Array *array, const char *name, Value value) {
    String *key = string_from_c(name);
    array_set(array, key_string(key), value);
    string_release(key);
}

bool array_append_slowly(Array *array, Value value) {
    Value *place = array_place_next(array);
    if (place)
        value_move(place, &value);
    else
        value_release(value);
    return place != NULL;
}

void array_reserve(Array *array, size_t extra) {
    if (array->capacity - array->used >= extra) return;
    if (array_is_hashed(array))
        array_rehash(array, array->count + (extra > array->count ? extra : array->count));
    else
        grow_packed(array, array->used + extra);
}

Value *array_extend(Array *array, size_t count) {
    if (UNLIKELY(array->capacity - array->used < count)) grow_packed(array, array->used + count);
    return claim_room(array, count);
}

Value *array_give_up_elements(Array *array) {
    array->packed_used = array->used = array->count = 0;
    return array->values;
}
