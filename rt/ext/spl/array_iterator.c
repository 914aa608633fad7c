// rt/ext/spl/array_iterator.c: how ArrayIterator and RecursiveArrayIterator move through a store.
#include <inttypes.h>

#include "rt/ext/spl/array_store.h"

typedef struct Place {
    Value *element;  // NULL at the end
    Key key;
    const Property *property;  // if the element is a slot
} Place;

static uint32_t *position_in(Store *store, Array **holder) {
    ArrayWatcher *watcher = &store->watcher;
    bool is_safe = holder == &store->backing.array && !watcher->previous;
    if (!is_safe && watcher->array != *holder) watcher_switch(watcher, array_separate(holder), watcher->position);
    return &watcher->position;
}

static Place find_slot(Store *store, Object *object) {
    for (; store->slot < object->class->slot_count; store->slot++) {
        const Property *property = object->class->slot_properties[store->slot];
        if (object->slots[store->slot].tag && !is_hidden_name(property->mangled_name))
            return (Place){&object->slots[store->slot], key_name(property->name), property};
    }
    return (Place){0};
}

// Moves on to an element, if the iterator is not at one.
static APART Place settle_slowly(Object *self) {
    Store *store = store_of(self);
    Elements elements = store_elements(self);
    Place place = elements.object ? find_slot(store, elements.object) : (Place){0};
    if (place.element) return place;
    uint32_t *position = position_in(store, elements.array);
    const Array *array = *elements.array;
    for (; *position < array_end(array); ++*position) {
        place = (Place){array_slot_at(array, *position), array_key_at(array, *position), NULL};
        if (place.element->tag && !(elements.object && is_hidden_name(place.key.string))) return place;
    }
    return (Place){0};
}

INLINE Place settle(Object *self) {
    const Store *store = store_of(self);
    const Array *array = store->backing.array;
    uint32_t position = store->watcher.position;
    bool is_at_element = store->backing.tag == TAG_ARRAY && !store->watcher.previous && position < array_end(array) &&
                         array_slot_at(array, position)->tag;
    return LIKELY(is_at_element) ? (Place){array_slot_at(array, position), array_key_at(array, position), NULL}
                                 : settle_slowly(self);
}

void php_ArrayIterator__rewind(Object *self) { store_rewind(store_of(self)); }
bool php_ArrayIterator__valid(Object *self) { return settle(self).element; }

Value php_ArrayIterator__current(Object *self) {
    const Value *element = settle(self).element;
    return element ? value_copy(*element) : VALUE_NULL;
}

Value php_ArrayIterator__key(Object *self) {
    Place place = settle(self);
    return place.element ? key_to_value(place.key) : VALUE_NULL;
}

void php_ArrayIterator__next(Object *self) {
    Place place = settle(self);
    if (place.property)
        store_of(self)->slot++;
    else if (place.element)
        store_of(self)->watcher.position++;
}

void php_ArrayIterator__seek(Object *self, int64_t offset) {
    if (offset >= 0) {
        php_ArrayIterator__rewind(self);
        for (int64_t i = 0; i < offset && php_ArrayIterator__valid(self); i++) php_ArrayIterator__next(self);
        if (php_ArrayIterator__valid(self)) return;
    }
    throw_error(CLASS(OutOfBoundsException), "Seek position %" PRId64 " is out of range", offset);
}

static void loop_rewind(Iterator *loop) { php_ArrayIterator__rewind(loop->subject.object); }
static bool loop_valid(Iterator *loop) { return php_ArrayIterator__valid(loop->subject.object); }
static Value loop_current(Iterator *loop) { return php_ArrayIterator__current(loop->subject.object); }
static Value loop_key(Iterator *loop) { return php_ArrayIterator__key(loop->subject.object); }
static void loop_next(Iterator *loop) { php_ArrayIterator__next(loop->subject.object); }

static Value loop_reference(Iterator *loop) {
    if (!store_elements_for_change(loop->subject.object).array) return VALUE_NULL;
    Place place = settle(loop->subject.object);
    if (!place.element) return VALUE_NULL;
    if (!place.property) return value_retain(value_reference(slot_make_reference(place.element)));
    if (!(place.property->modifiers & MODIFIER_READONLY))
        return value_retain(value_reference(property_make_reference(place.property, place.element)));
    throw_error(CLASS(Error), "Cannot acquire reference to readonly property %s::$%s",
                place.property->owner->name->bytes, place.property->name->bytes);
    return VALUE_NULL;
}

Iterator *store_iterate(Object *self, bool by_reference) {
    static const IteratorMethods methods[] = {
        {loop_rewind, loop_valid, loop_current, loop_key, loop_next, NULL},
        {loop_rewind, loop_valid, loop_reference, loop_key, loop_next, NULL},
    };
    if (spl_overrides_iteration(self)) return NULL;
    return iterator_allocate(sizeof(Iterator), &methods[by_reference], value_object(object_retain(self)));
}

static bool skips_objects(Object *self) {
    return store_of(self)->flags & CONSTANT_RecursiveArrayIterator__CHILD_ARRAYS_ONLY;
}

bool php_RecursiveArrayIterator__hasChildren(Object *self) {
    const Value *element = settle(self).element;
    Tag tag = element ? value_deref(*element).tag : TAG_NULL;
    return tag == TAG_ARRAY || (tag == TAG_OBJECT && !skips_objects(self));
}

Object *php_RecursiveArrayIterator__getChildren(Object *self) {
    Place place = settle(self);
    if (!place.element) return NULL;
    Value element = value_deref(*place.element);
    if (element.tag == TAG_OBJECT && skips_objects(self)) return NULL;
    if (value_is_instance(element, self->class)) return object_retain(element.object);
    Value key = key_to_value(place.key);
    Object *child = object_construct(self->class, ARGUMENTS(element, value_int(store_of(self)->flags)));
    if (child && element.tag == TAG_ARRAY) {
        value_replace(&store_of(child)->parent, value_object(object_retain(self)));
        value_replace(&store_of(child)->key_in_parent, value_retain(key));
    }
    value_release(key);
    return child;
}
