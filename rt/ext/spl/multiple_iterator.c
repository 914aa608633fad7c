// rt/ext/spl/multiple_iterator.c: MultipleIterator, which steps several iterators together.
#include "rt/ext/spl/object_storage.h"

void php_MultipleIterator____construct(Object *self, int64_t flags) { storage_of(self)->flags = flags; }
void php_MultipleIterator__setFlags(Object *self, int64_t flags) { storage_of(self)->flags = flags; }
int64_t php_MultipleIterator__getFlags(Object *self) { return storage_of(self)->flags; }
int64_t php_MultipleIterator__countIterators(Object *self) { return array_count(storage_of(self)->objects); }

void php_MultipleIterator__attachIterator(Object *self, Object *iterator, Value info) {
    ARRAY_FOR_EACH(entry, storage_of(self)->infos) {
        if (info.tag == TAG_NULL || !values_identical(info, entry.value)) continue;
        throw_error(CLASS(InvalidArgumentException), "Key duplication error");
        return;
    }
    php_SplObjectStorage__attach(self, iterator, info);
}

static Value call(Value iterator, String *method) {
    return function_call(table_find(iterator.object->class->methods, method), iterator.object, NO_ARGUMENTS);
}

static bool is_valid(Value iterator) {
    Value answer = call(iterator, LITERAL("valid"));
    value_release(answer);
    return answer.tag == TAG_TRUE;
}

static void call_each(Object *self, String *method) {
    Array *iterators = array_retain(storage_of(self)->objects);
    ARRAY_FOR_EACH(entry, iterators) value_release(call(entry.value, method));
    array_release(iterators);
}

void php_MultipleIterator__rewind(Object *self) { call_each(self, LITERAL("rewind")); }
void php_MultipleIterator__next(Object *self) { call_each(self, LITERAL("next")); }

static bool needs_all(Object *self) { return storage_of(self)->flags & CONSTANT_MultipleIterator__MIT_NEED_ALL; }

bool php_MultipleIterator__valid(Object *self) {
    Array *iterators = array_retain(storage_of(self)->objects);
    bool expected = needs_all(self), answer = false;
    ARRAY_FOR_EACH(entry, iterators) {
        answer = is_valid(entry.value);
        if (answer != expected) break;
    }
    array_release(iterators);
    return answer;
}

static void gather_one(Object *self, const ArrayEntry *entry, String *method, Array *gathered) {
    Value value = VALUE_NULL;
    if (is_valid(entry->value))
        value = call(entry->value, method);
    else if (needs_all(self))
        throw_error(CLASS(RuntimeException), "Called %s() with non valid sub iterator", method->bytes);
    if (has_thrown()) return;
    Value info = storage_info(storage_of(self), entry->key);
    if (!(storage_of(self)->flags & CONSTANT_MultipleIterator__MIT_KEYS_ASSOC))
        array_append(gathered, value_retain(value));
    else if (info.tag == TAG_NULL)
        throw_error(CLASS(InvalidArgumentException), "Sub-Iterator is associated with NULL");
    else
        store_under(gathered, info, value);
    value_release(value);
}

static Array *gather(Object *self, String *method) {
    Array *iterators = array_retain(storage_of(self)->objects), *gathered = array_new(array_count(iterators));
    if (!array_count(iterators))
        throw_error(CLASS(RuntimeException), "Called %s() on an invalid iterator", method->bytes);
    for (ArrayEntry entry = {0}; !has_thrown() && array_step(iterators, &entry);)
        gather_one(self, &entry, method, gathered);
    array_release(iterators);
    return gathered;
}

Array *php_MultipleIterator__key(Object *self) { return gather(self, LITERAL("key")); }
Array *php_MultipleIterator__current(Object *self) { return gather(self, LITERAL("current")); }
