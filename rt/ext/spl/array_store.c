#include "rt/ext/spl/array_store.h"
#include "rt/core/classes/lazy.h"

bool spl_is_store(const Object *object) {
    return object->class->handlers == &handlers_ArrayObject || object->class->handlers == &handlers_ArrayIterator;
}

static Object *backing_store(Object *self) {
    Value backing = store_of(self)->backing;
    return backing.tag == TAG_OBJECT && spl_is_store(backing.object) ? backing.object : NULL;
}

static Object *last_store(Object *self) {
    for (Object *next; (next = backing_store(self));) self = next;
    return self;
}

Elements store_elements(Object *self) {
    Store *store = store_of(self);
    if (LIKELY(store->backing.tag == TAG_ARRAY)) return (Elements){&store->backing.array, NULL};
    self = last_store(self);
    store = store_of(self);
    if (store->backing.tag == TAG_REFERENCE && store->backing.reference->value.tag != TAG_ARRAY)
        value_replace(&store->backing, value_array(array_empty()));
    Value *backing = slot_deref(&store->backing);
    if (backing->tag == TAG_ARRAY) return (Elements){&backing->array, NULL};
    Object *object = backing->tag == TAG_OBJECT ? backing->object : self;
    Object *resolved = lazy_resolve(object);
    if (resolved) object = resolved;
    if (!object->dynamic) object_dynamic_properties(object);
    return (Elements){&object->dynamic, object};
}

static Elements unshared_elements(Object *self);

static Value *find_element(Elements elements, Key key) {
    for (uint32_t slot = 0; elements.object && slot < elements.object->class->slot_count; slot++)
        if (string_equals(elements.object->class->slot_properties[slot]->mangled_name, key.string))
            return &elements.object->slots[slot];
    return array_find(*elements.array, key);
}

// Makes a child's array and its parent's element one variable, so that the parent sees the child's changes.
static void tie_to_parent(Store *store) {
    Value parent = store->parent, name = store->key_in_parent;
    store->parent = VALUE_UNDEFINED;
    stack_check();
    Elements elements = unshared_elements(parent.object);
    Value *element = elements.object
                         ? NULL
                         : find_element(elements, name.tag == TAG_INT ? key_int(name.integer) : key_name(name.string));
    if (element && element->tag == TAG_ARRAY && store->backing.tag == TAG_ARRAY &&
        element->array == store->backing.array)
        value_replace(&store->backing, value_retain(value_reference(slot_make_reference(element))));
    value_release(parent);
}

static Elements unshared_elements(Object *self) {
    Store *store = store_of(self);
    if (UNLIKELY(store->parent.tag)) tie_to_parent(store);
    Elements elements = store_elements(self);
    Array *array = array_separate(elements.array);
    Store *owner = store->backing.tag == TAG_ARRAY ? store : store_of(last_store(self));
    if (owner->watcher.position && !owner->watcher.is_started)
        watcher_start(&owner->watcher, array, owner->watcher.position);
    return elements;
}

Elements store_elements_for_change(Object *self) {
    if (LIKELY(!store_of(self)->sort_depth)) return unshared_elements(self);
    throw_error(CLASS(Error), "Modification of ArrayObject during sorting is prohibited");
    return (Elements){0};
}

Array *store_copy(Object *self) {
    Elements elements = store_elements(self);
    return elements.object ? spl_members_of(elements.object) : array_retain(*elements.array);
}

void store_rewind(Store *store) {
    watcher_stop(&store->watcher);
    store->slot = store->watcher.position = 0;
}

static bool can_back(const Object *self, const Object *object) {
    if (!spl_is_store(object) && object->class->handlers->properties)
        throw_error(CLASS(InvalidArgumentException), "Overloaded object of type %s is not compatible with %s",
                    object->class->name->bytes, self->class->name->bytes);
    else if (object->class->kind == KIND_ENUM)
        throw_error(CLASS(InvalidArgumentException), "Enums are not compatible with %s", self->class->name->bytes);
    return !has_thrown();
}

static bool leads_to(Object *object, const Object *store) {
    while (object && object != store) object = spl_is_store(object) ? backing_store(object) : NULL;
    return object;
}

bool store_set_backing(Object *self, Value backing, int64_t flags, bool adopts_flags) {
    Store *store = store_of(self);
    if (backing.tag == TAG_OBJECT) {
        builtin_deprecated("Using an object as a backing array for %s is deprecated, as it allows violating class "
                           "constraints and invariants",
                           self->class->handlers == &handlers_ArrayIterator ? "ArrayIterator" : "ArrayObject");
        if (has_thrown() || !can_back(self, backing.object)) return false;
        if (adopts_flags && spl_is_store(backing.object)) flags = store_of(backing.object)->flags;
    }
    store->flags = (store->flags | flags) & STORE_PUBLIC_FLAGS;
    if (backing.tag == TAG_OBJECT && backing.object == self) {
        store->flags |= STORE_IS_SELF;
        backing = VALUE_UNDEFINED;
    } else if (backing.tag == TAG_OBJECT && leads_to(backing.object, self)) {
        backing = value_array(store_copy(backing.object));
    } else {
        value_retain(backing);
    }
    store_rewind(store);
    value_replace(&store->backing, backing);
    return true;
}

// The key, with a count on its string if it has one. Properties have only strings for keys. False after throwing.
static bool read_key(Object *self, Value value, KeyUse use, Key *key) {
    if (UNLIKELY(value.tag == TAG_ARRAY || value.tag == TAG_OBJECT) && use != KEY_FOR_ISSET) {
        throw_error(CLASS(TypeError), "Cannot %s offset of type %s on %s", use == KEY_FOR_UNSET ? "unset" : "access",
                    value_type_name(value), self->class->name->bytes);
        return false;
    }
    if (!value_to_key(value, key, value.tag == TAG_NULL ? KEY_FOR_ACCESS : use)) return false;
    if (key->string)
        string_retain(key->string);
    else if (store_elements(self).object)
        *key = key_name(string_from_int(key->index));
    return true;
}

static Value *find_defined(Object *self, Key key) {
    Elements elements = store_elements(self);
    Value *element = elements.object && !key.string ? NULL : find_element(elements, key);
    return element && element->tag ? element : NULL;
}

// NULL after throwing.
static Value *place_element(Object *self, Key key) {
    Elements elements = store_elements_for_change(self);
    if (!elements.array) return NULL;
    Value *element = elements.object && key.string ? find_element(elements, key) : NULL;
    return element ? element : array_place(*elements.array, key);
}

Value store_read(Object *self, Value offset, Fetch fetch) {
    Key key;
    if (!offset.tag || !read_key(self, offset, fetch == FETCH_UNSET ? KEY_FOR_UNSET : KEY_FOR_ACCESS, &key))
        return VALUE_NULL;
    Value *element = find_defined(self, key), result = VALUE_NULL;
    if (!element && (fetch == FETCH_READ || fetch == FETCH_UPDATE)) spl_warn_undefined_key(key);
    if (fetch == FETCH_READ || fetch == FETCH_QUIET) {
        if (element) result = value_copy(*element);
    } else if ((element || fetch != FETCH_UNSET) && (element = place_element(self, key))) {
        if (!element->tag) *element = VALUE_NULL;
        result = value_indirect(element);
    }
    string_release(key.string);
    return result;
}

// A reference in a typed property's slot has that property among its sources until it leaves.
static void replace_element(Object *self, Value *element, OWNED Value value) {
    const Object *object = store_elements(self).object;
    if (object && element->tag == TAG_REFERENCE && element >= object->slots &&
        element < object->slots + object->class->slot_count && element->reference->sources)
        reference_remove_source(element->reference, object->class->slot_properties[element - object->slots]);
    value_replace(element, value);
}

static void append_element(Object *self, Value value) {
    Elements elements = store_elements_for_change(self);
    if (elements.object) {
        int64_t index = 0;
        while (store_has(self, value_int(index), PRESENCE_EXISTS)) index++;
        store_write(self, value_int(index), value);
    } else if (elements.array && !array_append(*elements.array, value_retain(value))) {
        throw_error(CLASS(Error), "Cannot add element to the array as the next element is already occupied");
    }
}

void store_write(Object *self, Value offset, Value value) {
    Key key;
    if (offset.tag <= TAG_NULL) {
        append_element(self, value);
    } else if (read_key(self, offset, KEY_FOR_ACCESS, &key)) {
        Value *element = place_element(self, key);
        if (element) replace_element(self, element, value_retain(value));
        string_release(key.string);
    }
}

bool store_has(Object *self, Value offset, Presence presence) {
    Key key;
    if (!read_key(self, offset, KEY_FOR_ISSET, &key)) return false;
    const Value *element = find_defined(self, key);
    string_release(key.string);
    if (!element || presence == PRESENCE_EXISTS) return element;
    return presence == PRESENCE_TRUTHY ? value_to_bool(*element) : value_deref(*element).tag != TAG_NULL;
}

void store_unset(Object *self, Value offset) {
    Key key;
    if (!read_key(self, offset, KEY_FOR_UNSET, &key)) return;
    Elements elements = store_elements_for_change(self);
    if (elements.array && !array_remove(*elements.array, key) && elements.object) {
        Value *slot = find_defined(self, key);
        if (slot) replace_element(self, slot, VALUE_UNDEFINED);
    }
    string_release(key.string);
}

int64_t store_count(Object *self) {
    Elements elements = store_elements(self);
    if (!elements.object) return array_count(*elements.array);
    int64_t count = array_count(*elements.array);
    for (uint32_t slot = 0; slot < elements.object->class->slot_count; slot++)
        count += elements.object->slots[slot].tag &&
                 !is_hidden_name(elements.object->class->slot_properties[slot]->mangled_name);
    return count;
}
