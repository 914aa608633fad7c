// rt/core/library/weak_map.c: the class WeakMap.
#include "core_stubs.h"
#include "rt/core/classes/weak.h"
#include "rt/core/library/internal_iterator.h"
#include "rt/core/memory/collector.h"
#include "rt/core/memory/heap.h"
#include "rt/core/values/reference.h"

typedef struct WeakMap {
    WeakHolder holder;
    Array *entries;  // keyed by the address of an object; never shared
} WeakMap;

static Array *entries_of(Object *map) { return NATIVE(WeakMap, map)->entries; }
static Key key_of(const Object *object) { return key_int((int64_t)((uintptr_t)object / HEAP_GRAIN)); }
static Object *object_of(Key key) { return (Object *)((uintptr_t)key.index * HEAP_GRAIN); }

static Value forget(WeakHolder *holder, Object *target) {
    Array *entries = ((WeakMap *)holder)->entries;
    Value value = value_retain(*array_find(entries, key_of(target)));
    array_remove(entries, key_of(target));
    return value;
}

static void create(Object *map) { *NATIVE(WeakMap, map) = (WeakMap){{forget}, array_new_hashed(0)}; }

static void destroy(Object *map) {
    ARRAY_FOR_EACH(entry, entries_of(map)) {
        weak_let_go(object_of(entry.key), &NATIVE(WeakMap, map)->holder);
    }
    array_release(entries_of(map));
}

static void put(Object *map, Object *key, OWNED Value value) {
    weak_hold(key, &NATIVE(WeakMap, map)->holder);
    array_set(entries_of(map), key_of(key), value);
}

static void clone(Object *copy, Object *original) {
    ARRAY_FOR_EACH(entry, entries_of(original)) {
        put(copy, object_of(entry.key), value_copy_element(*entry.slot));
    }
}

static void visit(Object *map, Visitor *visitor) {
    ARRAY_FOR_EACH(entry, entries_of(map)) {
        visit_value_under_key(visitor, object_of(entry.key), *entry.slot);
    }
}

static Array *properties(Object *map, Purpose purpose) {
    Array *pairs = array_new(0);
    ARRAY_FOR_EACH(entry, purpose == PURPOSE_DEBUG ? entries_of(map) : &empty_array) {
        Array *pair = array_new_hashed(2);
        array_set_c(pair, "key", value_object(object_retain(object_of(entry.key))));
        array_set_c(pair, "value", value_retain(*entry.slot));
        array_append(pairs, value_array(pair));
    }
    return pairs;
}

static bool is_valid_key(Value key) {
    if (key.tag == TAG_UNDEFINED)
        throw_error(CLASS(Error), "Cannot append to WeakMap");
    else if (key.tag != TAG_OBJECT)
        throw_error(CLASS(TypeError), "WeakMap key must be an object");
    return key.tag == TAG_OBJECT;
}

static Value read_element(Object *map, Value key, Fetch fetch) {
    if (!is_valid_key(key)) return VALUE_NULL;
    Value *slot = array_find(entries_of(map), key_of(key.object));
    if (!slot && fetch != FETCH_QUIET)
        throw_error(CLASS(Error), "Object %s#%u not contained in WeakMap", key.object->class->name->bytes,
                    key.object->id);
    if (!slot) return VALUE_NULL;
    if (fetch == FETCH_READ || fetch == FETCH_QUIET) return value_copy(*slot);
    return value_indirect(slot);
}

void php_WeakMap__offsetSet(Object *self, Value object, Value value) {
    if (is_valid_key(object)) put(self, object.object, value_retain(value));
}

static bool has_element(Object *map, Value key, Presence presence) {
    Value *slot = is_valid_key(key) ? array_find(entries_of(map), key_of(key.object)) : NULL;
    return slot && value_has_presence(value_deref(*slot), presence);
}

void php_WeakMap__offsetUnset(Object *self, Value object) {
    if (!is_valid_key(object) || !array_find(entries_of(self), key_of(object.object))) return;
    weak_let_go(object.object, &NATIVE(WeakMap, self)->holder);
    value_release(forget(&NATIVE(WeakMap, self)->holder, object.object));
}

Value php_WeakMap__offsetGet(Object *self, Value object) { return read_element(self, object, FETCH_READ); }

bool php_WeakMap__offsetExists(Object *self, Value object) { return has_element(self, object, PRESENCE_NOT_NULL); }

int64_t php_WeakMap__count(Object *self) { return array_count(entries_of(self)); }

typedef struct WeakMapIterator {
    Iterator base;
    ArrayWatcher watcher;
    bool is_by_reference;
} WeakMapIterator;

static ArrayWatcher *watcher_of(Iterator *iterator) { return &((WeakMapIterator *)iterator)->watcher; }

static uint32_t position_of(Iterator *iterator) {
    return array_seek(entries_of(iterator->subject.object), watcher_of(iterator)->position);
}

static void iterator_rewind(Iterator *iterator) { watcher_of(iterator)->position = 0; }

static bool iterator_valid(Iterator *iterator) { return position_of(iterator) != NO_POSITION; }

static Value iterator_current(Iterator *iterator) {
    if (!iterator_valid(iterator)) return VALUE_NULL;
    Value *slot = array_slot_at(entries_of(iterator->subject.object), position_of(iterator));
    if (!((WeakMapIterator *)iterator)->is_by_reference) return value_copy(*slot);
    return value_retain(value_reference(slot_make_reference(slot)));
}

static Value iterator_key(Iterator *iterator) {
    if (!iterator_valid(iterator)) return VALUE_NULL;
    Key key = array_key_at(entries_of(iterator->subject.object), position_of(iterator));
    return value_object(object_retain(object_of(key)));
}

static void iterator_next(Iterator *iterator) {
    if (iterator_valid(iterator)) watcher_of(iterator)->position = position_of(iterator) + 1;
}

static void iterator_destroy(Iterator *iterator) { watcher_stop(watcher_of(iterator)); }

static Iterator *iterate(Object *map, bool by_reference) {
    static const IteratorMethods methods = {iterator_rewind, iterator_valid, iterator_current,
                                            iterator_key,    iterator_next,  iterator_destroy};
    WeakMapIterator *iterator = iterator_allocate(sizeof *iterator, &methods, value_object(object_retain(map)));
    iterator->is_by_reference = by_reference;
    watcher_start(&iterator->watcher, entries_of(map), 0);
    return &iterator->base;
}

Object *php_WeakMap__getIterator(Object *self) { return internal_iterator_new(iterate(self, false)); }

const ObjectHandlers handlers_WeakMap = {
    .native_size = NATIVE_SIZE(WeakMap),
    .create = create,
    .destroy = destroy,
    .clone = clone,
    .visit = visit,
    .properties = properties,
    .read_element = read_element,
    .write_element = php_WeakMap__offsetSet,
    .has_element = has_element,
    .unset_element = php_WeakMap__offsetUnset,
    .count = php_WeakMap__count,
    .iterate = iterate,
};
