// rt/core/ops/iterate.c: foreach. An array by value needs no Iterator; the other subjects get one here.
#include "core_stubs.h"
#include "rt/core/calls/generator.h"
#include "rt/core/classes/iterator.h"
#include "rt/core/classes/lazy.h"
#include "rt/core/classes/property.h"
#include "rt/core/ops/fast_support.h"
#include "rt/core/ops/operations.h"
#include "rt/core/ops/quick.h"
#include "rt/core/values/convert.h"
#include "rt/core/values/reference.h"

// A walk over an array by reference, or over an object's properties. `valid` finds the next entry and passes it.
typedef struct Walk {
    Iterator base;
    ArrayWatcher watcher;
    bool by_reference;
    Array *declared;  // the object's declared properties that are still to come, from `declared_position`
    uint32_t declared_position;
    Array *listed;             // what a builtin class lists in place of dynamic properties
    const Property *property;  // the current entry is this property, or else the element at `position`
    uint32_t position;
} Walk;

static void do_nothing(UNUSED Iterator *iterator) {}

// As in PHP, an array is separated only if the loop has no place in it yet. A copy that the body then makes shares the
// elements that are still to come, and sees what is written to them.
INLINE Array *walked_array(Walk *walk) {
    Value *subject = slot_deref(&walk->base.subject);
    if (subject->tag == TAG_ARRAY)
        return watcher_has_place_in(&walk->watcher, subject->array) ? subject->array : array_separate(&subject->array);
    if (walk->listed) return array_separate(&walk->listed);
    return subject->tag == TAG_OBJECT && subject->object->dynamic ? object_dynamic_properties(subject->object) : NULL;
}

static bool find_declared(Walk *walk) {
    ArrayEntry entry = {.next_position = walk->declared_position};
    const Object *object = walk->base.subject.object;
    walk->property = NULL;
    while (!walk->property && array_step(walk->declared, &entry)) {
        const Property *property = entry.value.pointer;
        bool has_value = property->hooks[HOOK_GET] || (property->slot != NO_SLOT && object->slots[property->slot].tag);
        if (has_value && property_is_listed(object, property, frame_scope())) walk->property = property;
    }
    walk->declared_position = entry.next_position;
    return walk->property != NULL;
}

static bool is_listed_twice(const Walk *walk, Key key) {
    if (!walk->declared || !key.string) return false;
    return (walk->listed && table_find(walk->declared, key.string)) ||
           property_look_up(walk->base.subject.object->class, key.string, frame_scope(), true).property;
}

// The array, if that is still the one that the walk has begun on.
INLINE Array *same_array(const Walk *walk) {
    const Value *subject = past_reference(&walk->base.subject);
    return subject->tag == TAG_ARRAY && subject->array == walk->watcher.array ? subject->array : NULL;
}

INLINE WalkStep step_in_same_array(Walk *walk) {
    const Array *array = same_array(walk);
    uint32_t next = walk->watcher.position;
    if (LIKELY(array && next < array_end(array) && array_slot_at(array, next)->tag)) {
        walk->position = walk->watcher.position++;
        return WALK_GOES_ON;
    }
    return array && next == array_end(array) ? WALK_HAS_ENDED : WALK_IS_UNUSUAL;
}

static void list_properties(Walk *walk) {
    Object *object = walk->base.subject.object;
    const Class *class = object->class;
    walk->declared = class_properties_in_order(class);
    if (class->handlers->properties) walk->listed = class->handlers->properties(object, PURPOSE_VARIABLES);
}

static bool walk_valid(Iterator *iterator) {
    Walk *walk = (Walk *)iterator;
    if (LIKELY(step_in_same_array(walk) == WALK_GOES_ON)) return true;
    if (!walk->declared && past_reference(&iterator->subject)->tag == TAG_OBJECT) {  // it has replaced the array
        value_replace(&iterator->subject, value_copy(iterator->subject));
        list_properties(walk);
    }
    if (walk->declared && find_declared(walk)) return true;
    Array *array = walked_array(walk);
    if (!array) {
        if (!walk->declared)
            raise_warning("foreach() argument must be of type array|object, %s given", value_name(iterator->subject));
        return false;
    }
    if (!walk->watcher.is_started) watcher_start(&walk->watcher, array, 0);
    do {
        walk->position = array_seek(array, watcher_position(&walk->watcher, array));
        if (walk->position == NO_POSITION) return false;
        walk->watcher.position = walk->position + 1;
    } while (is_listed_twice(walk, array_key_at(array, walk->position)));
    return true;
}

static Value declared_value(Object *object, const Property *property, bool by_reference) {
    Function *hook = property->hooks[HOOK_GET];
    const char *class_name = property->owner->name->bytes, *name = property->name->bytes;
    if (by_reference && property_has_hooks(property) && !(hook && (hook->code->flags & CODE_RETURNS_REFERENCE)))
        throw_error(CLASS(Error), "Cannot create reference to property %s::$%s", object->class->name->bytes, name);
    else if (hook)
        return (by_reference ? function_call_for_reference : function_call)(hook, object, NO_ARGUMENTS);
    else if (!by_reference)
        return value_copy(object->slots[property->slot]);
    else if (property->modifiers & MODIFIER_READONLY)
        throw_error(CLASS(Error), "Cannot acquire reference to readonly property %s::$%s", class_name, name);
    else if (!property_is_writable_from(property, frame_scope()))
        throw_not_writable(property, frame_scope(), "indirectly modify");
    else
        return value_retain(value_reference(property_make_reference(property, &object->slots[property->slot])));
    return VALUE_NULL;
}

static Value walk_current(Iterator *iterator) {
    Walk *walk = (Walk *)iterator;
    if (walk->property) return declared_value(iterator->subject.object, walk->property, walk->by_reference);
    Value *slot = array_slot_at(walked_array(walk), walk->position);
    return walk->by_reference ? value_retain(value_reference(slot_make_reference(slot))) : value_copy(*slot);
}

static Value walk_key(Iterator *iterator) {
    Walk *walk = (Walk *)iterator;
    if (walk->property) return value_string(string_retain(walk->property->name));
    Key key = array_key_at(walked_array(walk), walk->position);
    if (!walk->declared || !key.string || key.string->bytes[0]) return key_to_value(key);
    UnmangledName name = property_name_unmangle(key.string);
    return value_from_bytes(name.name, name.length);
}

static void walk_destroy(Iterator *iterator) {
    Walk *walk = (Walk *)iterator;
    watcher_stop(&walk->watcher);
    array_release(walk->declared);
    array_release(walk->listed);
}

static Iterator *walk_new(OWNED Value subject, bool by_reference) {
    static const IteratorMethods methods = {do_nothing, walk_valid, walk_current, walk_key, do_nothing, walk_destroy};
    bool has_hooks = subject.tag == TAG_OBJECT && (subject.object->class->flags & CLASS_HAS_HOOKS);
    Walk *walk = (has_hooks ? iterator_allocate : iterator_allocate_without_id)(sizeof(Walk), &methods, subject);
    walk->by_reference = by_reference;
    if (subject.tag == TAG_OBJECT) list_properties(walk);
    return &walk->base;
}

INLINE Walk *as_walk(Box *loop) { return ((Iterator *)loop)->methods->valid == walk_valid ? (Walk *)loop : NULL; }

size_t walk_step(Box *loop) { return as_walk(loop) ? step_in_same_array(as_walk(loop)) : WALK_IS_UNUSUAL; }

Reference *walk_element(Box *loop) {
    const Array *array = as_walk(loop) ? same_array(as_walk(loop)) : NULL;
    return array ? slot_make_reference(array_slot_at(array, as_walk(loop)->position)) : NULL;
}

static Value start_loop(Value subject, bool by_reference) {
    Value value = value_deref(subject);
    if (value.tag == TAG_ARRAY) return value_box(&walk_new(value_retain(subject), true)->box);
    if (value.tag != TAG_OBJECT) {
        raise_warning("foreach() argument must be of type array|object, %s given", value_name(value));
        return value_array(array_empty());
    }
    if (object_is_lazy(value.object) && !object_is(value.object, CLASS(Traversable)) &&
        !(value.object = lazy_resolve(value.object)))
        return VALUE_NULL;
    Iterator *iterator = object_is(value.object, CLASS(Traversable)) ? iterator_new(value.object, by_reference)
                                                                     : walk_new(value_retain(value), by_reference);
    if (iterator && !has_thrown()) iterator->methods->rewind(iterator);
    if (iterator && !has_thrown()) return value_box(&iterator->box);
    iterator_release(iterator);  // before the subject, which decides the order in which their ids are reused
    return VALUE_NULL;
}

void op_iterate(Value *loop, Value *subject, size_t by_reference) {
    loop[1] = value_int(0);
    if (LIKELY(subject->tag == TAG_ARRAY)) {
        value_move(loop, subject);
        return;
    }
    loop[0] = start_loop(*subject, by_reference);
    value_release(*subject);
}

static APART bool step_past_holes(Value *loop) {
    uint32_t position = array_seek(loop->array, (uint32_t)loop[1].integer);
    loop[1].integer = (int64_t)position + 1;
    return position != NO_POSITION;
}

static APART bool step_by_methods(Iterator *iterator, bool is_first) {
    if (iterator->methods->valid == walk_valid) return walk_valid(iterator);
    if (!is_first) iterator->methods->next(iterator);
    return !has_thrown() && iterator->methods->valid(iterator);
}

static APART bool step_generator(Value *loop, Object *generator, bool is_first) {
    const Value *current = generator_step(generator, is_first);
    if (current) loop[1].integer = (intptr_t)current;
    return current != NULL;
}

bool op_iterate_next(Value *loop) {
    bool truth;
    if (loop->tag == TAG_ARRAY) return quick_iterate_next(loop, &truth) ? truth : step_past_holes(loop);
    Iterator *iterator = (Iterator *)loop->box;
    bool is_first = loop[1].integer == LOOP_IS_NEW;
    loop[1].integer = LOOP_HAS_STEPPED;
    return iterator->methods == &generator_iterator_methods ? step_generator(loop, iterator->subject.object, is_first)
                                                            : step_by_methods(iterator, is_first);
}

void op_iterate_value(Value *result, Value *loop) {
    if (quick_iterate_value(result, loop)) return;
    if (loop->tag == TAG_ARRAY)
        *result = value_copy(*array_slot_at(loop->array, (uint32_t)loop[1].integer - 1));
    else
        *result = ((Iterator *)loop->box)->methods->current((Iterator *)loop->box);
}

void op_iterate_key(Value *result, Value *loop) {
    if (!quick_iterate_key(result, loop)) *result = ((Iterator *)loop->box)->methods->key((Iterator *)loop->box);
}
