// rt/ext/standard/array_walk.c: array_walk() and array_walk_recursive().
//
// As in `foreach` by reference, the callback may change or replace what is being walked.
#include "rt/core/classes/lazy.h"
#include "rt/ext/standard/array.h"

typedef struct Walk {
    const Callable *callback;
    Value extra;  // undefined if not given
    bool is_recursive;
} Walk;

static void walk_subject(const Walk *walk, Reference *subject);

static void walk_nested(const Walk *walk, Reference *element) {
    Array *array = array_separate(&element->value.array);
    if (array->header.flags & COUNTED_VISITING) {
        throw_error(CLASS(Error), "Recursion detected");
        return;
    }
    stack_check();
    array->header.flags |= COUNTED_VISITING;
    walk_subject(walk, element);
    if (element->value.tag == TAG_ARRAY && element->value.array == array)
        array->header.flags &= (uint16_t)~COUNTED_VISITING;
}

static void visit_element(const Walk *walk, Reference *element, Key key) {
    Value arguments[] = {value_retain(value_reference(element)), key_to_value(key), walk->extra};
    if (walk->is_recursive && element->value.tag == TAG_ARRAY)
        walk_nested(walk, element);
    else
        value_release(callable_call(walk->callback, walk->extra.tag ? 3 : 2, arguments));
    value_release(arguments[1]);
    value_release(arguments[0]);
}

// False at the end.
static bool visit_next_element(const Walk *walk, Array *array, ArrayWatcher *watcher) {
    uint32_t position = array_seek(array, watcher_position(watcher, array));
    if (position == NO_POSITION) return false;
    watcher->position = position + 1;
    visit_element(walk, slot_make_reference(array_slot_at(array, position)), array_key_at(array, position));
    return true;
}

static bool visit_next_property(const Walk *walk, Object *object, uint32_t *slot, ArrayWatcher *watcher) {
    if (!(object = lazy_resolve(object))) return false;
    while (*slot < object->class->slot_count && object->slots[*slot].tag == TAG_UNDEFINED) ++*slot;
    if (*slot >= object->class->slot_count) {
        if (!object->dynamic) return false;
        Array *dynamic = object_dynamic_properties(object);
        if (!watcher->is_started) watcher_start(watcher, dynamic, 0);
        return visit_next_element(walk, dynamic, watcher);
    }
    const Property *property = object->class->slot_properties[*slot];
    if (property->modifiers & MODIFIER_READONLY) {
        throw_error(CLASS(Error), "Cannot acquire reference to readonly property %s::$%s", property->owner->name->bytes,
                    property->name->bytes);
        return false;
    }
    visit_element(walk, property_make_reference(property, &object->slots[(*slot)++]), key_name(property->mangled_name));
    return true;
}

static void walk_subject(const Walk *walk, Reference *subject) {
    ArrayWatcher watcher = {0};
    uint32_t slot = 0;
    if (subject->value.tag == TAG_ARRAY) watcher_start(&watcher, array_separate(&subject->value.array), 0);
    for (bool has_more = true; has_more && !has_thrown();) {
        if (subject->value.tag == TAG_ARRAY)
            has_more = visit_next_element(walk, array_separate(&subject->value.array), &watcher);
        else if (subject->value.tag == TAG_OBJECT)
            has_more = visit_next_property(walk, subject->value.object, &slot, &watcher);
        else
            throw_error(CLASS(TypeError), "Iterated value is no longer an array or object");
    }
    watcher_stop(&watcher);
}

void php_array_walk(Reference *array, const Callable *callback, Value extra) {
    walk_subject(&(Walk){callback, extra, false}, array);
}

void php_array_walk_recursive(Reference *array, const Callable *callback, Value extra) {
    walk_subject(&(Walk){callback, extra, true}, array);
}
