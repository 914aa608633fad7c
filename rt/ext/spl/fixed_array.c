// rt/ext/spl/fixed_array.c: SplFixedArray, whose elements are a list without references, shared until it is changed.
#include "rt/core/library/internal_iterator.h"
#include "rt/ext/spl/spl.h"

typedef struct FixedArray {
    Array *list;
} FixedArray;

static Array **list_of(Object *object) { return &NATIVE(FixedArray, object)->list; }

static void replace_list(Object *object, OWNED Array *list) {
    Array *old = *list_of(object);
    *list_of(object) = list;
    array_release(old);
}

static void resize(Object *object, int64_t size) {
    const Array *old = *list_of(object);
    heap_checked_size((size_t)size, sizeof(Value), 0);
    Array *list = array_new((size_t)size);
    for (int64_t i = 0; i < size; i++)
        array_append(list, i < array_count(old) ? value_retain(*array_find_int(old, i)) : VALUE_NULL);
    replace_list(object, list);
}

static bool read_index_slowly(Value offset, int64_t *index) {
    Key key;
    if (offset.tag == TAG_UNDEFINED) {
        throw_error(CLASS(Error), "[] operator not supported for SplFixedArray");
        return false;
    }
    bool is_scalar = offset.tag != TAG_NULL && offset.tag != TAG_ARRAY && offset.tag != TAG_OBJECT;
    if (is_scalar && value_to_key(offset, &key, KEY_FOR_ACCESS) && !key.string)
        *index = key.index;
    else if (!has_thrown())
        throw_error(CLASS(TypeError), "Cannot access offset of type %s on SplFixedArray", value_type_name(offset));
    return !has_thrown();
}

// NULL if there is no such element, or after throwing.
INLINE Value *find_element(Object *object, Value offset, bool is_for_change) {
    int64_t index = offset.integer;
    if (UNLIKELY(offset.tag != TAG_INT) && !read_index_slowly(offset, &index)) return NULL;
    return array_find_int(is_for_change ? array_separate(list_of(object)) : *list_of(object), index);
}

INLINE Value *require_element(Object *object, Value offset, bool is_for_change) {
    Value *element = find_element(object, offset, is_for_change);
    if (UNLIKELY(!element) && !has_thrown()) throw_error(CLASS(OutOfBoundsException), "Index invalid or out of range");
    return element;
}

bool php_SplFixedArray__offsetExists(Object *self, Value index) {
    const Value *element = find_element(self, index, false);
    return element && element->tag != TAG_NULL;
}

Value php_SplFixedArray__offsetGet(Object *self, Value index) {
    const Value *element = require_element(self, index, false);
    return element ? value_retain(*element) : VALUE_NULL;
}

void php_SplFixedArray__offsetSet(Object *self, Value index, Value value) {
    Value *element = require_element(self, index, true);
    if (element) value_replace(element, value_retain(value));
}

void php_SplFixedArray__offsetUnset(Object *self, Value index) {
    php_SplFixedArray__offsetSet(self, index, VALUE_NULL);
}

static bool has_element(Object *object, Value key, Presence presence) {
    if (!function_is_builtin(object->class->magic.offset_exists))
        return ordinary_has_element(object, key, PRESENCE_EXISTS);
    const Value *element = find_element(object, key, false);
    return element && (presence == PRESENCE_TRUTHY ? value_to_bool(*element) : element->tag != TAG_NULL);
}

static Value read_element(Object *object, Value key, Fetch fetch) {
    if (fetch == FETCH_QUIET && !has_element(object, key, PRESENCE_NOT_NULL)) return VALUE_NULL;
    if (function_is_builtin(object->class->magic.offset_get)) return php_SplFixedArray__offsetGet(object, key);
    return ordinary_read_element(object, key, FETCH_READ);
}

static void write_element(Object *object, Value key, Value value) {
    bool is_builtin = function_is_builtin(object->class->magic.offset_set);
    (is_builtin ? php_SplFixedArray__offsetSet : ordinary_write_element)(object, key, value);
}

static void unset_element(Object *object, Value key) {
    bool is_builtin = function_is_builtin(object->class->magic.offset_unset);
    (is_builtin ? php_SplFixedArray__offsetUnset : ordinary_unset_element)(object, key);
}

static int64_t count_elements(Object *object) {
    Function *override = OVERRIDE_OF(object, "count");
    return override ? take_int(function_call(override, object, NO_ARGUMENTS)) : array_count(*list_of(object));
}

Array *php_SplFixedArray____serialize(Object *self) {
    Array *all = array_duplicate(*list_of(self)), *members = ordinary_properties(self, PURPOSE_SERIALIZE);
    ARRAY_FOR_EACH(entry, members) array_set(all, entry.key, value_retain(*entry.slot));
    array_release(members);
    return all;
}

static Array *list_properties(Object *object, Purpose purpose) {
    return purpose == PURPOSE_VARIABLES ? ordinary_properties(object, purpose) : php_SplFixedArray____serialize(object);
}

static void empty_elements(Object *object) { replace_list(object, array_empty()); }
static void clone_elements(Object *copy, Object *original) { replace_list(copy, array_retain(*list_of(original))); }
static void visit_elements(Object *object, Visitor *visitor) { visit_value(visitor, value_array(*list_of(object))); }

const ObjectHandlers handlers_SplFixedArray = {
    .native_size = NATIVE_SIZE(FixedArray),
    .create = empty_elements,
    .destroy = empty_elements,
    .clone = clone_elements,
    .visit = visit_elements,
    .properties = list_properties,
    .read_element = read_element,
    .write_element = write_element,
    .has_element = has_element,
    .unset_element = unset_element,
    .count = count_elements,
    .wraps_list = true,
};

int64_t php_SplFixedArray__getSize(Object *self) { return array_count(*list_of(self)); }
Array *php_SplFixedArray__toArray(Object *self) { return array_retain(*list_of(self)); }

void php_SplFixedArray__setSize(Object *self, int64_t size) {
    if (size < 0)
        throw_argument_error(CLASS(ValueError), 1, "must be greater than or equal to 0");
    else if (size != php_SplFixedArray__getSize(self))
        resize(self, size);
}

void php_SplFixedArray____construct(Object *self, int64_t size) {
    if (size < 0 || php_SplFixedArray__getSize(self) == 0) php_SplFixedArray__setSize(self, size);
}

void php_SplFixedArray____wakeup(Object *self) {
    if (php_SplFixedArray__getSize(self) || !self->dynamic) return;
    Array *properties = self->dynamic;
    self->dynamic = NULL;
    ARRAY_FOR_EACH(entry, properties) array_append(array_separate(list_of(self)), value_retain(entry.value));
    array_release(properties);
}

void php_SplFixedArray____unserialize(Object *self, Array *data) {
    if (php_SplFixedArray__getSize(self)) return;
    Array *members = array_new(0);
    ARRAY_FOR_EACH(entry, data) {
        if (entry.key.string)
            array_set(members, entry.key, value_retain(*entry.slot));
        else
            array_append(array_separate(list_of(self)), value_retain(entry.value));
    }
    spl_load_members(self, members);
    array_release(members);
}

// One more than the highest key, or -1 after throwing.
static int64_t size_for_keys(const Array *array) {
    int64_t size = 0;
    ARRAY_FOR_EACH(entry, array) {
        bool is_index = !entry.key.string && entry.key.index >= 0;
        if (!is_index || entry.key.index == INT64_MAX) {
            throw_error(CLASS(InvalidArgumentException),
                        is_index ? "integer overflow detected" : "array must contain only positive integer keys");
            return -1;
        }
        if (entry.key.index >= size) size = entry.key.index + 1;
    }
    return size;
}

Object *php_SplFixedArray__fromArray(UNUSED Class *called, Array *array, bool preserve_keys) {
    int64_t size = preserve_keys ? size_for_keys(array) : array_count(array), next = 0;
    if (size < 0) return NULL;
    Object *fixed = object_new(CLASS(SplFixedArray));
    resize(fixed, size);
    ARRAY_FOR_EACH(entry, array) {
        *array_find_int(*list_of(fixed), preserve_keys ? entry.key.index : next++) = value_retain(entry.value);
    }
    return fixed;
}

typedef struct Loop {
    Iterator base;
    int64_t index;
} Loop;

static void loop_rewind(Iterator *loop) { ((Loop *)loop)->index = 0; }
static bool loop_valid(Iterator *loop) { return ((Loop *)loop)->index < array_count(*list_of(loop->subject.object)); }
static Value loop_key(Iterator *loop) { return value_int(((Loop *)loop)->index); }
static Value loop_current(Iterator *loop) { return php_SplFixedArray__offsetGet(loop->subject.object, loop_key(loop)); }
static void loop_next(Iterator *loop) { ((Loop *)loop)->index++; }

Object *php_SplFixedArray__getIterator(Object *self) {
    static const IteratorMethods methods = {loop_rewind, loop_valid, loop_current, loop_key, loop_next, NULL};
    return internal_iterator_new(iterator_allocate(sizeof(Loop), &methods, value_object(object_retain(self))));
}
