// rt/core/values/array.h: PHP's ordered arrays.
//
// An array is packed (element i has key i, with holes left undefined) or hashed (buckets in insertion order, with
// chains). Only array*.c and the code generator know which; everything else goes through these functions.
// Functions that change an array need it unshared: use one that you made, or call array_separate first.
// Only a loop by reference writes to a shared one, as in PHP; so where PHP makes a copy, return array_as_copy.
// A pointer to an element holds until the array is next changed. An element may be a reference.
// A position is an index into the storage; positions follow the array's order but need not be consecutive.
#pragma once

#include "rt/core/values/string.h"

typedef struct Key {
    String *string;  // borrowed; NULL for an integer key
    int64_t index;
} Key;

typedef struct Bucket {
    Value value;  // undefined once removed
    union {
        String *string;
        int64_t index;
    };
    uint32_t hash;  // has STRING_HASH_BIT exactly when the key is a string
    uint32_t next;
} Bucket;

struct Array {
    Counted header;
    uint32_t packed_used;  // `used` if packed and zero if hashed, so that one comparison checks kind and bounds
    uint32_t count;
    union {
        Value *values;
        Bucket *buckets;  // the chains' heads lie just before them
    };
    uint32_t used;  // positions taken, holes included
    uint32_t capacity;
    union {
        uint32_t mask;     // hashed: the number of chains less one
        uint32_t shifted;  // packed: elements dropped from the front, whose room lies before `values`
    };
    uint32_t cursor;     // the position of current()
    int64_t next_index;  // INT64_MIN before any integer key; read it through array_next_index()
};

enum {
    ARRAY_HASHED = COUNTED_FIRST_FREE_FLAG,
    ARRAY_WATCHED = COUNTED_FIRST_FREE_FLAG << 1,      // an ArrayWatcher may point into it
    ARRAY_COUNTS_KEYS = COUNTED_FIRST_FREE_FLAG << 2,  // all of them; none is counted while all are STRING_LASTS
    ARRAY_USES_ROOM = COUNTED_FIRST_FREE_FLAG << 3,    // its storage lies just after it, in its own block
    ARRAY_ROOM_SHIFT = 8,                              // the flags from here up are the size of that room, in Values
};

#define ARRAY_MAX_COUNT 0x40000000U
#define NO_POSITION UINT32_MAX

extern Array empty_array;

INLINE Key key_int(int64_t index) { return (Key){.index = index}; }
// Exactly this string, even if it spells an integer: for property tables and keys known not to be numeric.
INLINE Key key_name(String *string) { return (Key){.string = string}; }
bool bytes_spell_index(const char *bytes, size_t length, int64_t *index);

// As PHP reads a string key: "12" is the integer 12.
INLINE Key key_string(String *string) {
    int64_t index;
    if ((unsigned char)string->bytes[0] <= '9' && bytes_spell_index(string->bytes, string->length, &index))
        return key_int(index);
    return key_name(string);
}

INLINE Value key_to_value(Key key) {
    return key.string ? value_string(string_retain(key.string)) : value_int(key.index);
}

INLINE Array *array_retain(Array *array) {
    array->header.refs++;
    return array;
}

// NULL is allowed.
INLINE void array_release(OWNED Array *array) {
    if (array) counted_release(&array->header);
}

// A new unshared array with room for at least `capacity` elements. array_new_hashed saves a conversion when keys will
// be strings.
Array *array_new(size_t capacity);
Array *array_new_hashed(size_t capacity);
// A list of so many elements, which the caller must fill in.
Array *array_new_unfilled(size_t count);
// The shared empty array: do not change it.
INLINE Array *array_empty(void) { return array_retain(&empty_array); }
Array *array_duplicate(const Array *array);
// A copy of a literal with no holes, whose values the caller fills in.
Array *array_of_shape(const Array *shape);
// Makes *copy the same as a non-empty array, in memory that is not the heap's. It counts nothing.
Array *array_copy_bytes(const Array *array, Array *copy, void *(*allocate)(size_t size));
Array *array_unshare(OWNED Array *array);
void array_destroy(Array *array);

// Makes *holder unshared, copying it if need be, and returns it.
INLINE Array *array_separate(Array **holder) {
    if (UNLIKELY((*holder)->header.refs > 1)) *holder = array_unshare(*holder);
    return *holder;
}

INLINE uint32_t array_count(const Array *array) { return array->count; }
INLINE bool array_is_hashed(const Array *array) { return array->header.flags & ARRAY_HASHED; }
// A loop by reference may be writing into it even while it is shared, so it cannot stand in for a copy of itself.
INLINE bool array_is_watched(const Array *array) { return array->header.flags & ARRAY_WATCHED; }
INLINE Array *array_as_copy(Array *array) {
    return UNLIKELY(array_is_watched(array)) ? array_duplicate(array) : array_retain(array);
}
bool array_is_list(const Array *array);
int64_t array_next_index(const Array *array);

// The element, or NULL.
Value *array_find_hashed_int(const Array *array, int64_t index);
Value *array_find_name(const Array *array, String *name);
Value *array_find_bytes(const Array *array, const char *name, size_t length);
INLINE Value *array_find_c(const Array *array, const char *name) { return array_find_bytes(array, name, strlen(name)); }

INLINE Value *array_find_int(const Array *array, int64_t index) {
    if ((uint64_t)index < array->packed_used) return array->values[index].tag ? &array->values[index] : NULL;
    return array_is_hashed(array) ? array_find_hashed_int(array, index) : NULL;
}

INLINE Value *array_find(const Array *array, Key key) {
    return key.string ? array_find_name(array, key.string) : array_find_int(array, key.index);
}

// The element, added as null if it is missing.
Value *array_place_int(Array *array, int64_t index);
Value *array_place_name(Array *array, String *name);
INLINE Value *array_place(Array *array, Key key) {
    return key.string ? array_place_name(array, key.string) : array_place_int(array, key.index);
}
// A new null element at the next index, or NULL if that index would overflow.
Value *array_place_next(Array *array);

// These replace an element outright, without writing through a reference. The value may itself be a reference.
INLINE void array_set(Array *array, Key key, OWNED Value value) { value_replace(array_place(array, key), value); }
void array_set_c(Array *array, const char *name, OWNED Value value);
// For a name that is known to be missing.
void array_add_name(Array *array, String *name, OWNED Value value);
bool array_append_slowly(Array *array, OWNED Value value);

// False, with the value released, if the next index would overflow.
INLINE bool array_append(Array *array, OWNED Value value) {
    uint32_t used = array->used;
    if (UNLIKELY(array_is_hashed(array) || used == array->capacity || array->next_index > used))
        return array_append_slowly(array, value);
    value_move(&array->values[used], &value);
    array->packed_used = array->used = used + 1;
    array->count++;
    return true;
}

// Makes room for that many more elements, so that adding them need not grow it again.
void array_reserve(Array *array, size_t extra);
// Adds some elements to a list that has only ever been appended to. The caller must fill them in.
Value *array_extend(Array *array, size_t count);
// Empties a list, and gives its elements to the caller. They stay where they are until it is changed or freed.
Value *array_give_up_elements(Array *array);
// Adds the entries of `source`, as array_merge() does: a name replaces its namesake, and others are appended. False if
// the next index would overflow.
bool array_merge_in(Array *array, const Array *source);
void array_append_copies(Array *array, Value value, size_t count);
// Appends part of a list at once, if there is room for it. Otherwise does nothing, and returns false.
bool array_append_run(Array *array, const Array *source, size_t start, size_t count);

bool array_remove(Array *array, Key key);
// array_pop() and array_shift(), in amortised constant time on lists. The array must not be empty.
Value array_pop(Array *array);
Value array_shift(Array *array);
// Exchanges the elements of two arrays. Watchers stay with `array`, at their positions.
void array_swap_contents(Array *array, Array *other);

// Positions. The first of an element at or after `position`, or the last before it; NO_POSITION if there is none.
uint32_t array_seek(const Array *array, uint32_t position);
uint32_t array_seek_back(const Array *array, uint32_t position);
INLINE uint32_t array_end(const Array *array) { return array->used; }
INLINE uint32_t array_cursor(const Array *array) { return array_seek(array, array->cursor); }
INLINE void array_set_cursor(Array *array, uint32_t position) {
    array->cursor = position == NO_POSITION ? array->used : position;
}

INLINE Value *array_slot_at(const Array *array, uint32_t position) {
    return array_is_hashed(array) ? &array->buckets[position].value : &array->values[position];
}

INLINE uint32_t array_position_of(const Array *array, const Value *slot) {
    return (uint32_t)(array_is_hashed(array) ? (const Bucket *)slot - array->buckets : slot - array->values);
}

INLINE Key array_key_at(const Array *array, uint32_t position) {
    if (!array_is_hashed(array)) return key_int(position);
    const Bucket *bucket = &array->buckets[position];
    return bucket->hash & STRING_HASH_BIT ? key_name(bucket->string) : key_int(bucket->index);
}

typedef struct ArrayEntry {
    Key key;
    Value value;  // borrowed, and never a reference
    Value *slot;  // the element as it is stored
    uint32_t next_position;
} ArrayEntry;

INLINE bool array_step(const Array *array, ArrayEntry *entry) {
    while (entry->next_position < array->used) {
        uint32_t position = entry->next_position++;
        entry->slot = array_slot_at(array, position);
        if (UNLIKELY(entry->slot->tag == TAG_UNDEFINED)) continue;
        entry->key = array_key_at(array, position);
        entry->value = value_deref(*entry->slot);
        return true;
    }
    return false;
}

#define ARRAY_FOR_EACH(entry, array) for (ArrayEntry entry = {0}; array_step(array, &(entry));)

// A position that stays right while its array is changed, as `foreach` by reference and ArrayIterator need.
// It does not own the array. It must not move in memory, and must be stopped before it is freed.
typedef struct ArrayWatcher {
    const Array *array;  // NULL when stopped, or after the array was freed
    uint32_t position;
    bool is_started;
    struct ArrayWatcher *next, *previous;  // among those of `array`
    // A watcher and its deputies, which keep its place in copies of `array`, are a ring.
    bool is_deputy;
    struct ArrayWatcher *next_kin, *previous_kin;
} ArrayWatcher;

void watcher_start(ArrayWatcher *watcher, Array *array, uint32_t position);
void watcher_stop(ArrayWatcher *watcher);
// Watches another array: a copy of the watched one from the place that it was copied at, and any other from `position`.
void watcher_switch(ArrayWatcher *watcher, Array *array, uint32_t position);
// The position in `array`, after switching to it if need be. An unrelated array is walked from its cursor.
uint32_t watcher_position(ArrayWatcher *watcher, Array *array);
// Whether it watches the array, or the array was copied from the one that it watches.
bool watcher_has_place_in(const ArrayWatcher *watcher, const Array *array);
// For functions that rebuild an array: maps each watcher's position through `move`.
typedef uint32_t WatcherMove(uint32_t position, void *context);
void array_move_watchers(const Array *array, WatcherMove *move, void *context);
// As several of PHP's functions do, this leaves a watcher that is at a hole or the end, and all that are beyond it.
void array_move_watchers_on_elements(const Array *array, WatcherMove *move, void *context);
// How many elements come before it. The context is the array.
WatcherMove position_without_holes;

// Arrays also serve as the runtime's tables from names to C pointers. A NULL table is empty.
INLINE void *table_find(const Array *table, String *name) {
    Value *found = table ? array_find_name(table, name) : NULL;
    return found ? found->pointer : NULL;
}
void *table_find_caseless(const Array *table, const char *name, size_t length);  // keys are in lower case
void table_set(Array **table, String *name, const void *pointer);
