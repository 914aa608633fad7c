// rt/ext/spl/object_storage.h: the native data of SplObjectStorage and MultipleIterator.
#pragma once

#include "rt/ext/spl/spl.h"

// Two arrays with the same keys in the same order: an object's id, or what an overriding getHash() says of it.
// The cursor of `objects` is the iterator's. To loop over either while PHP code may run, hold a count on it.
typedef struct Storage {
    Array *objects, *infos;
    int64_t index;
    int64_t flags;  // of a MultipleIterator
} Storage;

INLINE Storage *storage_of(Object *object) { return NATIVE(Storage, object); }
// The info of an entry of `objects`. Borrowed; null if it has gone.
INLINE Value storage_info(const Storage *storage, Key key) {
    const Value *info = array_find(storage->infos, key);
    return info ? *info : VALUE_NULL;
}
