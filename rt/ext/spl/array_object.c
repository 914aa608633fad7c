// rt/ext/spl/array_object.c: ArrayObject's handlers and methods, most of which ArrayIterator shares.
#include "rt/ext/spl/array_store.h"
#include "rt/ext/standard/sort.h"
#include "standard_stubs.h"

static void create_store(Object *object) { store_of(object)->backing = value_array(array_empty()); }

static void destroy_store(Object *object) {
    Store *store = store_of(object);
    watcher_stop(&store->watcher);
    value_replace(&store->backing, value_array(array_empty()));
    value_release(store->parent);
    value_release(store->key_in_parent);
}

static void visit_store(Object *object, Visitor *visitor) {
    visit_value(visitor, store_of(object)->backing);
    visit_value(visitor, store_of(object)->parent);
}

// A copy of an ArrayObject has its own elements, but a copy of an iterator shares them.
static void clone_store(Object *copy, Object *original) {
    Store *store = store_of(copy);
    store->flags = store_of(original)->flags;
    store->iterator_class = store_of(original)->iterator_class;
    value_replace(&store->backing, store->flags & STORE_IS_SELF ? VALUE_UNDEFINED
                                   : copy->class->handlers == &handlers_ArrayObject
                                       ? value_array(store_copy(original))
                                       : value_object(object_retain(original)));
}

INLINE bool is_overridden(const Function *method) { return !function_is_builtin(method); }

static bool has_element(Object *object, Value key, Presence presence) {
    const MagicMethods *magic = &object->class->magic;
    if (is_overridden(magic->offset_exists)) {
        if (!ordinary_has_element(object, key, PRESENCE_EXISTS)) return false;
        if (presence != PRESENCE_TRUTHY) return true;
    } else if (presence == PRESENCE_TRUTHY && is_overridden(magic->offset_get) &&
               !store_has(object, key, PRESENCE_EXISTS)) {
        return false;
    }
    if (presence == PRESENCE_TRUTHY && is_overridden(magic->offset_get))
        return take_truth(ordinary_read_element(object, key, FETCH_READ));
    return store_has(object, key, presence);
}

static Value read_element(Object *object, Value key, Fetch fetch) {
    const MagicMethods *magic = &object->class->magic;
    if (fetch == FETCH_QUIET && (is_overridden(magic->offset_get) || is_overridden(magic->offset_exists)) &&
        !has_element(object, key, PRESENCE_NOT_NULL))
        return VALUE_NULL;
    if (is_overridden(magic->offset_get)) return ordinary_read_element(object, key, FETCH_READ);
    return store_read(object, key, fetch);
}

static void write_element(Object *object, Value key, Value value) {
    (is_overridden(object->class->magic.offset_set) ? ordinary_write_element : store_write)(object, key, value);
}

static void unset_element(Object *object, Value key) {
    (is_overridden(object->class->magic.offset_unset) ? ordinary_unset_element : store_unset)(object, key);
}

static int64_t count_elements(Object *object) {
    Function *override = OVERRIDE_OF(object, "count");
    return override ? take_int(function_call(override, object, NO_ARGUMENTS)) : store_count(object);
}

static bool names_element(Object *object, String *name, Class *scope) {
    return (store_of(object)->flags & STORE_ELEMENTS_AS_PROPERTIES) &&
           !ordinary_has_property(object, name, scope, PRESENCE_EXISTS);
}

static Value read_property(Object *object, String *name, Class *scope, Fetch fetch) {
    if (!names_element(object, name, scope)) return ordinary_read_property(object, name, scope, fetch);
    Value element = read_element(object, value_string(name), fetch);
    return element.tag == TAG_INDIRECT ? value_retain(value_reference(slot_make_reference(element.indirect))) : element;
}

static void write_property(Object *object, String *name, Class *scope, Value value) {
    if (names_element(object, name, scope))
        write_element(object, value_string(name), value);
    else
        ordinary_write_property(object, name, scope, value);
}

static Value *property_place(Object *object, String *name, Class *scope, Fetch fetch) {
    return names_element(object, name, scope) ? NULL : ordinary_property_place(object, name, scope, fetch);
}

static bool has_property(Object *object, String *name, Class *scope, Presence presence) {
    if (names_element(object, name, scope)) return has_element(object, value_string(name), presence);
    return ordinary_has_property(object, name, scope, presence);
}

static void unset_property(Object *object, String *name, Class *scope) {
    if (names_element(object, name, scope))
        unset_element(object, value_string(name));
    else
        ordinary_unset_property(object, name, scope);
}

static Array *list_properties(Object *object, Purpose purpose) {
    bool shows_elements = purpose == PURPOSE_CAST || purpose == PURPOSE_EXPORT || purpose == PURPOSE_JSON;
    if (!shows_elements || (store_of(object)->flags & STORE_SHOWS_PROPERTIES))
        return ordinary_properties(object, purpose);
    Object *backing = store_elements(object).object;
    return backing ? ordinary_properties(backing, PURPOSE_CAST) : store_copy(object);
}

static int compare_stores(Value left, Value right) {
    if (left.tag != right.tag || !spl_is_store(left.object) || !spl_is_store(right.object))
        return ordinary_compare(left, right);
    Array *first = store_copy(left.object), *second = store_copy(right.object);
    stack_check();
    int order = arrays_compare(first, second);
    array_release(first);
    array_release(second);
    return order ? order : ordinary_compare(left, right);
}

#define STORE_HANDLERS                                                                                         \
    .native_size = NATIVE_SIZE(Store), .create = create_store, .destroy = destroy_store, .clone = clone_store, \
    .visit = visit_store, .read_property = read_property, .write_property = write_property,                    \
    .property_place = property_place, .has_property = has_property, .unset_property = unset_property,          \
    .properties = list_properties, .read_element = read_element, .write_element = write_element,               \
    .has_element = has_element, .unset_element = unset_element, .count = count_elements, .compare = compare_stores

const ObjectHandlers handlers_ArrayObject = {STORE_HANDLERS};
const ObjectHandlers handlers_ArrayIterator = {STORE_HANDLERS, .iterate = store_iterate};

static bool set_iterator_class(Object *self, String *name, uint32_t position) {
    Class *class = class_load(name);
    if (class && class_is_subtype(class, CLASS(ArrayIterator)))
        store_of(self)->iterator_class = class;
    else if (!has_thrown())
        throw_argument_error(CLASS(TypeError), position, "must be a class name derived from ArrayIterator, %s given",
                             name->bytes);
    return !has_thrown();
}

void php_ArrayIterator____construct(Object *self, Value array, int64_t flags) {
    if (builtin_argument_count()) store_set_backing(self, array, flags, builtin_argument_count() == 1);
}

void php_ArrayObject____construct(Object *self, Value array, int64_t flags, String *iterator_class) {
    if (builtin_argument_count() < 3 || set_iterator_class(self, iterator_class, 3))
        php_ArrayIterator____construct(self, array, flags);
}

bool php_ArrayObject__offsetExists(Object *self, Value key) { return store_has(self, key, PRESENCE_EXISTS); }
Value php_ArrayObject__offsetGet(Object *self, Value key) { return store_read(self, key, FETCH_READ); }
void php_ArrayObject__offsetSet(Object *self, Value key, Value value) { store_write(self, key, value); }
void php_ArrayObject__offsetUnset(Object *self, Value key) { store_unset(self, key); }
Array *php_ArrayObject__getArrayCopy(Object *self) { return store_copy(self); }
int64_t php_ArrayObject__count(Object *self) { return store_count(self); }
int64_t php_ArrayObject__getFlags(Object *self) { return store_of(self)->flags & STORE_PUBLIC_FLAGS; }

void php_ArrayObject__setFlags(Object *self, int64_t flags) {
    store_of(self)->flags = (store_of(self)->flags & STORE_IS_SELF) | (flags & STORE_PUBLIC_FLAGS);
}

void php_ArrayObject__append(Object *self, Value value) {
    if (store_elements(self).object)
        throw_error(CLASS(Error), "Cannot append properties to objects, use %s::offsetSet() instead",
                    self->class->handlers == &handlers_ArrayObject ? "ArrayObject" : "ArrayIterator");
    else
        write_element(self, VALUE_UNDEFINED, value);
}

// Of an object's properties, only the dynamic ones have an order that can change.
static void sort_store(Object *self, SortTarget target, int64_t flags, const Callable *callback) {
    const String *name = request.frame->function->name;
    if (function_is_disabled(name)) {
        throw_error(CLASS(Error), "Cannot call method %s when function %s is disabled", name->bytes, name->bytes);
        return;
    }
    Array *array = array_retain(*store_elements(self).array);
    store_of(self)->sort_depth++;
    Array *sorted = callback ? array_sorted_by(array, target, callback) : array_sorted(array, target, flags, false);
    store_of(self)->sort_depth--;
    array_release(array);
    if (!store_of(self)->sort_depth) array_swap_contents(*store_elements_for_change(self).array, sorted);
    array_release(sorted);
}

void php_ArrayObject__asort(Object *self, int64_t flags) { sort_store(self, SORT_ELEMENTS, flags, NULL); }
void php_ArrayObject__ksort(Object *self, int64_t flags) { sort_store(self, SORT_KEYS, flags, NULL); }
void php_ArrayObject__uasort(Object *self, const Callable *callback) { sort_store(self, SORT_ELEMENTS, 0, callback); }
void php_ArrayObject__uksort(Object *self, const Callable *callback) { sort_store(self, SORT_KEYS, 0, callback); }
void php_ArrayObject__natsort(Object *self) { php_ArrayObject__asort(self, CONSTANT_SORT_NATURAL); }
void php_ArrayObject__natcasesort(Object *self) {
    php_ArrayObject__asort(self, CONSTANT_SORT_NATURAL | CONSTANT_SORT_FLAG_CASE);
}

static Class *iterator_class_of(Object *self) {
    return store_of(self)->iterator_class ? store_of(self)->iterator_class : CLASS(ArrayIterator);
}

Object *php_ArrayObject__getIterator(Object *self) {
    Object *iterator = object_new(iterator_class_of(self));
    if (!iterator) return NULL;
    store_of(iterator)->flags = store_of(self)->flags & STORE_PUBLIC_FLAGS;
    value_replace(&store_of(iterator)->backing, value_object(object_retain(self)));
    return iterator;
}

Array *php_ArrayObject__exchangeArray(Object *self, Value array) {
    if (store_of(self)->sort_depth && !store_elements_for_change(self).array) return NULL;
    Array *old = store_copy(self);
    store_set_backing(self, array, 0, true);
    return old;
}

void php_ArrayObject__setIteratorClass(Object *self, String *name) { set_iterator_class(self, name, 1); }
String *php_ArrayObject__getIteratorClass(Object *self) { return string_retain(iterator_class_of(self)->name); }

static Value store_backing_copy(Object *self) {
    Value backing = value_deref(store_of(self)->backing);
    return backing.tag == TAG_ARRAY ? value_array(store_copy(self)) : copy_or_null(backing);
}

Array *php_ArrayObject____debugInfo(Object *self) {
    Array *members = spl_members_of(self);
    const Class *owner = self->class->handlers == &handlers_ArrayObject ? &class_ArrayObject : &class_ArrayIterator;
    if (store_of(self)->backing.tag) spl_add_private_member(members, owner, "storage", store_backing_copy(self));
    return members;
}

Array *php_ArrayObject____serialize(Object *self) {
    const Class *iterator_class = iterator_class_of(self);
    return spl_list_taking(ARGUMENTS(
        value_int(store_of(self)->flags), store_backing_copy(self), value_array(spl_members_of(self)),
        iterator_class == &class_ArrayIterator ? VALUE_NULL : value_string(string_retain(iterator_class->name))));
}

static void restore_iterator_class(Object *self, String *name) {
    Class *class = class_load(name);
    if (class && class_is_subtype(class, CLASS(ArrayIterator))) {
        store_of(self)->iterator_class = class;
        return;
    }
    throw_error(CLASS(InvalidArgumentException), "Cannot deserialize ArrayObject with iterator class '%s'; %s",
                name->bytes, class ? "this class does not implement the Iterator interface" : "no such class exists");
}

bool store_restore(Object *self, int64_t flags, Value backing) {
    Store *store = store_of(self);
    store->flags = flags & (STORE_PUBLIC_FLAGS | STORE_IS_SELF);
    if (flags & STORE_IS_SELF)
        value_replace(&store->backing, VALUE_UNDEFINED);
    else if (backing.tag == TAG_ARRAY || backing.tag == TAG_OBJECT)
        store_set_backing(self, backing, 0, true);
    else
        throw_error(CLASS(InvalidArgumentException), "Passed variable is not an array or object");
    return !has_thrown();
}

void php_ArrayObject____unserialize(Object *self, Array *data) {
    Value fields[3];
    const Value *iterator_class = array_find_int(data, 3);
    if (!spl_read_fields(data, 3, (Tag[]){TAG_INT, TAG_UNDEFINED, TAG_ARRAY}, fields) ||
        (iterator_class && iterator_class->tag != TAG_NULL && iterator_class->tag != TAG_STRING)) {
        spl_throw_ill_typed_data();
        return;
    }
    if (store_restore(self, fields[0].integer, fields[1])) spl_load_members(self, fields[2].array);
    if (!has_thrown() && iterator_class && iterator_class->tag == TAG_STRING)
        restore_iterator_class(self, iterator_class->string);
}
