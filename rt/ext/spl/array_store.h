// rt/ext/spl/array_store.h: the native data of ArrayObject and ArrayIterator.
//
// A store keeps its elements in an array, in an object's properties, or in another store. An object's declared
// properties come first, as slots, and its dynamic ones then serve as the array.
#pragma once

#include "rt/ext/spl/spl.h"

enum {
    STORE_SHOWS_PROPERTIES = CONSTANT_ArrayObject__STD_PROP_LIST,
    STORE_ELEMENTS_AS_PROPERTIES = CONSTANT_ArrayObject__ARRAY_AS_PROPS,
    STORE_PUBLIC_FLAGS = 0xFFFF,
    STORE_IS_SELF = 1 << 24,  // its elements are its own properties; serialized data has this value
};

typedef struct Store {
    Value backing;  // an array, a reference to one or an object; undefined with STORE_IS_SELF
    int64_t flags;
    Class *iterator_class;  // NULL for ArrayIterator
    uint32_t sort_depth;
    // The iterator's place. The watcher is started only once the array may change under it.
    uint32_t slot;
    ArrayWatcher watcher;
    // Of a child of a RecursiveArrayIterator, until its first change ties its array to the parent's element.
    Value parent, key_in_parent;
} Store;

// Where the elements are in the end.
typedef struct Elements {
    Array **array;
    Object *object;  // NULL unless they are its properties
} Elements;

INLINE Store *store_of(Object *object) { return NATIVE(Store, object); }
bool spl_is_store(const Object *object);
Elements store_elements(Object *self);
// The same with the array unshared, or with no array after throwing, if the store is being sorted.
Elements store_elements_for_change(Object *self);
Array *store_copy(Object *self);
void store_rewind(Store *store);
// `adopts_flags` takes those of a backing store. False after throwing.
bool store_set_backing(Object *self, Value backing, int64_t flags, bool adopts_flags);
// Whether iterating and counting pass over a key, as they do private and protected properties.
INLINE bool is_hidden_name(const String *name) { return name && name->length && name->bytes[0] == '\0'; }

// These ignore methods that a subclass overrides. An undefined key appends.
Value store_read(Object *self, Value key, Fetch fetch);
void store_write(Object *self, Value key, Value value);
bool store_has(Object *self, Value key, Presence presence);
void store_unset(Object *self, Value key);
int64_t store_count(Object *self);

Iterator *store_iterate(Object *self, bool by_reference);
// For unserializing: `backing` is an array, an object or null. False after throwing.
bool store_restore(Object *self, int64_t flags, Value backing);
