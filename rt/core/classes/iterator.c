#include "rt/core/classes/iterator.h"

#include "core_stubs.h"
#include "rt/core/library/callback.h"
#include "rt/core/memory/collector.h"
#include "rt/core/memory/heap.h"
#include "rt/core/values/convert.h"

static void destroy_iterator(Box *box) {
    Iterator *iterator = (Iterator *)box;
    if (iterator->methods->destroy) iterator->methods->destroy(iterator);
    Value subject = iterator->subject;
    uint32_t id = iterator->id;
    heap_free(iterator);
    value_release(subject);
    if (id) object_id_free(id);
}

static void visit_iterator(Box *box, Visitor *visitor) { visit_value(visitor, ((Iterator *)box)->subject); }

void *iterator_allocate_without_id(size_t size, const IteratorMethods *methods, Value subject) {
    static const struct BoxKind kind = {destroy_iterator, visit_iterator};
    Iterator *iterator = heap_allocate_zeroed(size);
    *iterator = (Iterator){{{.refs = 1, .tag = TAG_BOX}, &kind}, methods, subject, 0};
    return iterator;
}

void *iterator_allocate(size_t size, const IteratorMethods *methods, Value subject) {
    Iterator *iterator = iterator_allocate_without_id(size, methods, subject);
    iterator->id = (uint32_t)object_id_reserve();
    return iterator;
}

// Over an object that implements Iterator.
typedef struct UserIterator {
    Iterator base;
    Function *valid, *current, *key, *next;
} UserIterator;

INLINE Value call(Iterator *iterator, Function *method) {
    return value_unwrap(function_call_inline(method, iterator->subject.object, NO_ARGUMENTS));
}
static void user_rewind(Iterator *iterator) {
    value_release(method_call(iterator->subject.object, "rewind", NO_ARGUMENTS));
}
static Value user_current(Iterator *iterator) { return call(iterator, ((UserIterator *)iterator)->current); }
static Value user_key(Iterator *iterator) { return call(iterator, ((UserIterator *)iterator)->key); }
static void user_next(Iterator *iterator) { value_release(call(iterator, ((UserIterator *)iterator)->next)); }

static bool user_valid(Iterator *iterator) {
    Value answer = call(iterator, ((UserIterator *)iterator)->valid);
    bool is_valid = value_to_bool(answer);
    value_release(answer);
    return is_valid;
}

static Iterator *user_iterator_new(Object *object, bool by_reference) {
    static const IteratorMethods methods = {user_rewind, user_valid, user_current, user_key, user_next, NULL};
    if (by_reference) {
        throw_error(CLASS(Error), "An iterator cannot be used with foreach by reference");
        return NULL;
    }
    UserIterator *iterator = iterator_allocate(sizeof(UserIterator), &methods, value_object(object_retain(object)));
    iterator->valid = table_find(object->class->methods, LITERAL("valid"));
    iterator->current = table_find(object->class->methods, LITERAL("current"));
    iterator->key = table_find(object->class->methods, LITERAL("key"));
    iterator->next = table_find(object->class->methods, LITERAL("next"));
    return &iterator->base;
}

Iterator *iterator_new(Object *object, bool by_reference) {
    const Class *class = object->class;
    Iterator *iterator = class->handlers->iterate ? class->handlers->iterate(object, by_reference) : NULL;
    if (iterator || has_thrown()) return iterator;
    if (object_is(object, CLASS(Iterator))) return user_iterator_new(object, by_reference);
    stack_check();
    Value inner = method_call(object_retain(object), "getIterator", NO_ARGUMENTS);
    if (value_is_instance(inner, CLASS(Traversable)) && inner.object != object)
        iterator = iterator_new(inner.object, by_reference);
    else if (!has_thrown())
        throw_error(CLASS(Exception),
                    "Objects returned by %s::getIterator() must be traversable or implement interface Iterator",
                    class->name->bytes);
    value_release(inner);
    object_release(object);
    return iterator;
}

static void array_for_each(Array *array, bool (*step)(Value key, Value value, void *context), void *context) {
    array_retain(array);
    ARRAY_FOR_EACH(entry, array) {
        Value key = entry.key.string ? value_string(entry.key.string) : value_int(entry.key.index);
        if (!step(key, entry.value, context) || has_thrown()) break;
    }
    array_release(array);
}

void iterable_for_each(Value iterable, bool wants_keys, bool (*step)(Value key, Value value, void *context),
                       void *context) {
    if (iterable.tag == TAG_ARRAY) {
        array_for_each(iterable.array, step, context);
        return;
    }
    Iterator *iterator = iterator_new(iterable.object, false);
    if (!iterator) return;
    const IteratorMethods *methods = iterator->methods;
    for (methods->rewind(iterator); !has_thrown() && methods->valid(iterator) && !has_thrown();
         methods->next(iterator)) {
        Value value = value_unwrap(methods->current(iterator));
        Value key = wants_keys && !has_thrown() ? methods->key(iterator) : VALUE_NULL;
        bool goes_on = !has_thrown() && step(key, value, context);
        value_release(key);
        value_release(value);
        if (!goes_on || has_thrown()) break;
    }
    iterator_release(iterator);
}
