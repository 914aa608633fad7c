// rt/ext/spl/object_storage.c: SplObjectStorage.
#include "rt/ext/spl/object_storage.h"

#include <inttypes.h>

// The key, with a count on its string if it has one. False after throwing.
static bool key_for(Object *self, Object *object, Key *key) {
    *key = key_int(object->id);
    Function *override = self->class->handlers == &handlers_SplObjectStorage ? OVERRIDE_OF(self, "gethash") : NULL;
    if (!override) return true;
    Value hash = function_call(override, self, ARGUMENTS(value_object(object)));
    if (hash.tag == TAG_STRING) {
        *key = key_name(hash.string);
        return true;
    }
    if (!has_thrown())
        throw_error(CLASS(TypeError), "%s::getHash(): Return value must be of type string, %s returned",
                    self->class->name->bytes, value_name(hash));
    value_release(hash);
    return false;
}

// Borrowed; NULL if the object is not there, or after throwing.
static const Value *find_info(Object *self, Object *object) {
    Key key;
    if (!key_for(self, object, &key)) return NULL;
    const Value *info = array_find(storage_of(self)->infos, key);
    string_release(key.string);
    return info;
}

void php_SplObjectStorage__attach(Object *self, Object *object, Value info) {
    Storage *storage = storage_of(self);
    Key key;
    if (!key_for(self, object, &key)) return;
    Value *entry = array_place(array_separate(&storage->objects), key);
    if (entry->tag == TAG_NULL) *entry = value_object(object_retain(object));
    array_set(array_separate(&storage->infos), key, value_retain(info));
    string_release(key.string);
}

static void remove_object(Object *self, Object *object) {
    Storage *storage = storage_of(self);
    Key key;
    if (!key_for(self, object, &key)) return;
    const Value *entry = array_find(storage->objects, key);
    if (entry) {
        // Destructors wait until both arrays agree again.
        Value old_object = value_retain(*entry), old_info = value_retain(storage_info(storage, key));
        array_remove(array_separate(&storage->objects), key);
        array_remove(array_separate(&storage->infos), key);
        value_release(old_object);
        value_release(old_info);
    }
    string_release(key.string);
}

void php_SplObjectStorage__rewind(Object *self) {
    Storage *storage = storage_of(self);
    array_set_cursor(array_separate(&storage->objects), 0);
    storage->index = 0;
}

void php_SplObjectStorage__detach(Object *self, Object *object) {
    remove_object(self, object);
    php_SplObjectStorage__rewind(self);
}

bool php_SplObjectStorage__contains(Object *self, Object *object) { return find_info(self, object); }

static bool is_object_argument(Value value) { return spl_coerce_first_argument(TYPE_OBJECT, "object", &value); }

bool php_SplObjectStorage__offsetExists(Object *self, Value object) {
    return is_object_argument(object) && find_info(self, object.object);
}

static Value require_info(Object *self, Object *object) {
    const Value *info = find_info(self, object);
    if (!info && !has_thrown()) throw_error(CLASS(UnexpectedValueException), "Object not found");
    return info ? value_retain(*info) : VALUE_NULL;
}

Value php_SplObjectStorage__offsetGet(Object *self, Value object) {
    return is_object_argument(object) ? require_info(self, object.object) : VALUE_NULL;
}

void php_SplObjectStorage__offsetSet(Object *self, Value object, Value info) {
    if (is_object_argument(object)) php_SplObjectStorage__attach(self, object.object, info);
}

void php_SplObjectStorage__offsetUnset(Object *self, Value object) {
    if (is_object_argument(object)) php_SplObjectStorage__detach(self, object.object);
}

int64_t php_SplObjectStorage__addAll(Object *self, Object *other) {
    Array *objects = array_retain(storage_of(other)->objects), *infos = array_retain(storage_of(other)->infos);
    ARRAY_FOR_EACH(entry, objects) {
        php_SplObjectStorage__attach(self, entry.value.object, *array_find(infos, entry.key));
        if (has_thrown()) break;
    }
    array_release(objects);
    array_release(infos);
    storage_of(self)->index = 0;
    return array_count(storage_of(self)->objects);
}

// Removes each object of `candidates`, unless `spared`, if given, has it.
static int64_t remove_objects(Object *self, Object *candidates, Object *spared) {
    Array *objects = array_retain(storage_of(candidates)->objects);
    ARRAY_FOR_EACH(entry, objects) {
        if ((!spared || !find_info(spared, entry.value.object)) && !has_thrown())
            remove_object(self, entry.value.object);
    }
    array_release(objects);
    php_SplObjectStorage__rewind(self);
    return array_count(storage_of(self)->objects);
}

int64_t php_SplObjectStorage__removeAll(Object *self, Object *other) { return remove_objects(self, other, NULL); }
int64_t php_SplObjectStorage__removeAllExcept(Object *self, Object *other) { return remove_objects(self, self, other); }
int64_t php_SplObjectStorage__count(Object *self, UNUSED int64_t mode) {
    return array_count(storage_of(self)->objects);
}
bool php_SplObjectStorage__valid(Object *self) { return array_cursor(storage_of(self)->objects) != NO_POSITION; }
int64_t php_SplObjectStorage__key(Object *self) { return storage_of(self)->index; }

Object *php_SplObjectStorage__current(Object *self) {
    const Array *objects = storage_of(self)->objects;
    if (php_SplObjectStorage__valid(self)) return object_retain(array_slot_at(objects, array_cursor(objects))->object);
    throw_error(CLASS(RuntimeException), "Called current() on invalid iterator");
    return NULL;
}

void php_SplObjectStorage__next(Object *self) {
    Storage *storage = storage_of(self);
    uint32_t position = array_cursor(storage->objects);
    if (position != NO_POSITION) array_set_cursor(array_separate(&storage->objects), position + 1);
    storage->index++;
}

void php_SplObjectStorage__seek(Object *self, int64_t offset) {
    const Storage *storage = storage_of(self);
    if (offset < 0 || offset >= array_count(storage->objects)) {
        throw_error(CLASS(OutOfBoundsException), "Seek position %" PRId64 " is out of range", offset);
        return;
    }
    if (offset < storage->index) php_SplObjectStorage__rewind(self);
    while (storage->index < offset) php_SplObjectStorage__next(self);
}

static Key key_at_cursor(const Storage *storage) {
    return array_key_at(storage->objects, array_cursor(storage->objects));
}

Value php_SplObjectStorage__getInfo(Object *self) {
    const Storage *storage = storage_of(self);
    return php_SplObjectStorage__valid(self) ? value_retain(storage_info(storage, key_at_cursor(storage))) : VALUE_NULL;
}

void php_SplObjectStorage__setInfo(Object *self, Value info) {
    Storage *storage = storage_of(self);
    if (php_SplObjectStorage__valid(self))
        array_set(array_separate(&storage->infos), key_at_cursor(storage), value_retain(info));
}

String *php_SplObjectStorage__getHash(UNUSED Object *self, Object *object) { return php_spl_object_hash(object); }

Array *php_SplObjectStorage____debugInfo(Object *self) {
    const Storage *storage = storage_of(self);
    Array *members = spl_members_of(self), *pairs = array_new(array_count(storage->objects));
    ARRAY_FOR_EACH(entry, storage->objects) {
        Array *pair = array_new_hashed(2);
        array_set_c(pair, "obj", value_retain(entry.value));
        array_set_c(pair, "inf", value_retain(storage_info(storage, entry.key)));
        array_append(pairs, value_array(pair));
    }
    spl_add_private_member(members, CLASS(SplObjectStorage), "storage", value_array(pairs));
    return members;
}

Array *php_SplObjectStorage____serialize(Object *self) {
    const Storage *storage = storage_of(self);
    Array *pairs = array_new(2 * (size_t)array_count(storage->objects));
    ARRAY_FOR_EACH(entry, storage->objects) {
        array_append(pairs, value_retain(entry.value));
        array_append(pairs, value_retain(storage_info(storage, entry.key)));
    }
    return spl_list_taking(ARGUMENTS(value_array(pairs), value_array(spl_members_of(self))));
}

void php_SplObjectStorage____unserialize(Object *self, Array *data) {
    Value fields[2];
    if (!spl_read_fields(data, 2, (Tag[]){TAG_ARRAY, TAG_ARRAY}, fields))
        spl_throw_ill_typed_data();
    else if (array_count(fields[0].array) % 2)
        throw_error(CLASS(UnexpectedValueException), "Odd number of elements");
    for (ArrayEntry entry = {0}; !has_thrown() && array_step(fields[0].array, &entry);) {
        Value object = entry.value;
        array_step(fields[0].array, &entry);
        if (object.tag == TAG_OBJECT)
            php_SplObjectStorage__attach(self, object.object, entry.value);
        else
            throw_error(CLASS(UnexpectedValueException), "Non-object key");
    }
    if (!has_thrown()) spl_load_members(self, fields[1].array);
}

// Handlers. Those for elements only save a call, where no subclass has a say.

static bool is_direct(const Object *object, const Function *method, Value key) {
    return key.tag == TAG_OBJECT && function_is_builtin(method) && !OVERRIDE_OF(object, "gethash");
}

static bool has_element(Object *object, Value key, Presence presence) {
    const MagicMethods *magic = &object->class->magic;
    if (presence == PRESENCE_TRUTHY || !is_direct(object, magic->offset_exists, key))
        return ordinary_has_element(object, key, presence);
    return find_info(object, key.object);
}

static Value read_element(Object *object, Value key, Fetch fetch) {
    if (fetch == FETCH_QUIET || !is_direct(object, object->class->magic.offset_get, key))
        return ordinary_read_element(object, key, fetch);
    return require_info(object, key.object);
}

static void write_element(Object *object, Value key, Value value) {
    if (is_direct(object, object->class->magic.offset_set, key))
        php_SplObjectStorage__attach(object, key.object, value);
    else
        ordinary_write_element(object, key, value);
}

static void unset_element(Object *object, Value key) {
    if (is_direct(object, object->class->magic.offset_unset, key))
        remove_object(object, key.object);
    else
        ordinary_unset_element(object, key);
}

static void empty_storage(Object *object) {
    Storage old = *storage_of(object);
    *storage_of(object) = (Storage){array_empty(), array_empty(), 0, 0};
    array_release(old.objects);
    array_release(old.infos);
}

static void clone_storage(Object *copy, Object *original) { php_SplObjectStorage__addAll(copy, original); }

static void visit_storage(Object *object, Visitor *visitor) {
    visit_value(visitor, value_array(storage_of(object)->objects));
    visit_value(visitor, value_array(storage_of(object)->infos));
}

static int compare_storages(Value left, Value right) {
    if (left.tag == right.tag && left.object->class->handlers == right.object->class->handlers &&
        arrays_compare(storage_of(left.object)->infos, storage_of(right.object)->infos))
        return UNCOMPARABLE;
    return ordinary_compare(left, right);
}

#define STORAGE_HANDLERS                                                                                            \
    .native_size = NATIVE_SIZE(Storage), .create = empty_storage, .destroy = empty_storage, .clone = clone_storage, \
    .visit = visit_storage, .compare = compare_storages

const ObjectHandlers handlers_MultipleIterator = {STORAGE_HANDLERS};
const ObjectHandlers handlers_SplObjectStorage = {
    STORAGE_HANDLERS,           .read_element = read_element,   .write_element = write_element,
    .has_element = has_element, .unset_element = unset_element,
};
