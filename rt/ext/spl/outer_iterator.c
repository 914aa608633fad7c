// rt/ext/spl/outer_iterator.c: IteratorIterator, and the subclasses that only change how it steps.
#include "rt/ext/spl/outer_iterator.h"

#include <inttypes.h>

void outer_forget(Outer *outer) {
    value_replace(&outer->current, VALUE_UNDEFINED);
    value_replace(&outer->key, VALUE_UNDEFINED);
    value_replace(&outer->text, VALUE_UNDEFINED);
    value_replace(&outer->children, VALUE_UNDEFINED);
}

static void set_inner(Outer *outer, Object *inner) {
    Object *old_inner = outer->inner;
    Iterator *old_iterator = outer->iterator;
    outer->iterator = inner ? iterator_new(inner, false) : NULL;
    outer->inner = outer->iterator ? object_retain(inner) : NULL;
    object_release(old_inner);
    iterator_release(old_iterator);
}

static void destroy_outer(Object *object) {
    Outer *outer = NATIVE(Outer, object);
    outer_forget(outer);
    set_inner(outer, NULL);
    callable_release(&outer->callback);
    value_release(outer->cache);
    value_release(outer->queue_cursor);
    value_release(outer->queue);
    value_release(outer->pattern);
}

static void visit_outer(Object *object, Visitor *visitor) {
    const Outer *outer = NATIVE(Outer, object);
    const Value held[] = {outer->key,   outer->current,      outer->children,       outer->cache,
                          outer->queue, outer->queue_cursor, outer->callback.holder};
    for (size_t i = 0; i < LENGTH_OF(held); i++) visit_value(visitor, held[i]);
    if (!outer->inner) return;
    visit_value(visitor, value_object(outer->inner));
    visit_value(visitor, value_box(&outer->iterator->box));
}

Function *spl_forward_method(Object **object, Object *target, String *name) {
    Function *method = class_find_method(target->class, name);
    if (!method && target->class->handlers->missing_method)
        method = target->class->handlers->missing_method(&target, name);
    if (!method || !method_is_visible(method, current_scope())) return NULL;
    *object = target;
    return method;
}

static Function *method_of_inner(Object **object, String *name) {
    Object *inner = NATIVE(Outer, *object)->inner;
    return inner ? spl_forward_method(object, inner, name) : NULL;
}

const ObjectHandlers handlers_IteratorIterator = {
    .native_size = NATIVE_SIZE(Outer),
    .destroy = destroy_outer,
    .visit = visit_outer,
    .missing_method = method_of_inner,
};

Outer *outer_of(Object *self) {
    Outer *outer = NATIVE(Outer, self);
    if (LIKELY(outer->is_constructed)) return outer;
    throw_error(CLASS(Error), "The object is in an invalid state as the parent constructor was not called");
    return NULL;
}

Outer *outer_construct(Object *self, Object *inner) {
    Outer *outer = NATIVE(Outer, self);
    if (outer->is_constructed) {
        throw_error(CLASS(BadMethodCallException), "%s::getIterator() must be called exactly once per instance",
                    request.frame->function->scope->name->bytes);
        return NULL;
    }
    set_inner(outer, inner);
    outer->is_constructed = !has_thrown();
    return outer->is_constructed ? outer : NULL;
}

// An AppendIterator's inner iterator may replace itself while it runs, so it is held for each step.
static Iterator *hold(const Outer *outer) {
    if (!outer->iterator || has_thrown()) return NULL;
    outer->iterator->box.header.refs++;
    return outer->iterator;
}

void outer_rewind(Outer *outer) {
    outer_forget(outer);
    outer->position = 0;
    Iterator *iterator = hold(outer);
    if (iterator) iterator->methods->rewind(iterator);
    iterator_release(iterator);
}

void outer_advance(Outer *outer) {
    Iterator *iterator = hold(outer);
    if (iterator) iterator->methods->next(iterator);
    iterator_release(iterator);
    outer->position++;
}

bool outer_inner_is_valid(Outer *outer) {
    Iterator *iterator = hold(outer);
    bool is_valid = iterator && iterator->methods->valid(iterator) && !has_thrown();
    iterator_release(iterator);
    return is_valid;
}

static bool fetch(Outer *outer) {
    outer_forget(outer);
    Iterator *iterator = hold(outer);
    if (!iterator) return false;
    Value current = value_unwrap(iterator->methods->current(iterator));
    value_replace(&outer->current, current);
    if (has_thrown())
        value_replace(&outer->current, VALUE_UNDEFINED);
    else
        value_replace(&outer->key, iterator->methods->key(iterator));
    iterator_release(iterator);
    return !has_thrown();
}

bool outer_fetch_if_valid(Outer *outer) {
    outer_forget(outer);
    return outer_inner_is_valid(outer) && fetch(outer);
}

static void step(Outer *outer) {
    outer_forget(outer);
    outer_advance(outer);
}

Object *outer_wrap_children(Object *self, size_t count, Value *arguments) {
    const Outer *outer = outer_of(self);
    if (!outer) return NULL;
    arguments[0] = CALL_METHOD(outer->inner, "getchildren", NO_ARGUMENTS);
    Object *wrapper = has_thrown() ? NULL : object_construct(self->class, count, arguments);
    value_release(arguments[0]);
    return wrapper;
}

// The class as which to traverse an object that is not an Iterator. NULL after throwing.
static Class *class_to_traverse_as(const Object *object, String *name) {
    Class *class = name ? class_load(name) : object->class;
    if (class && object_is(object, class) && class_is_subtype(class, CLASS(Traversable)) && class->kind == KIND_CLASS)
        return class;
    throw_error(CLASS(LogicException),
                "Class to downcast to not found or not base class or does not implement Traversable");
    return NULL;
}

Object *spl_iterator_of_aggregate(Object *aggregate, const Class *class) {
    Value inner = function_call(class_find_method(class, LITERAL("getiterator")), aggregate, NO_ARGUMENTS);
    if (value_is_instance(inner, CLASS(Traversable))) return inner.object;
    if (!has_thrown())
        throw_error(CLASS(LogicException), "%s::getIterator() must return an object that implements Traversable",
                    class->name->bytes);
    value_release(inner);
    return NULL;
}

void php_IteratorIterator____construct(Object *self, Object *iterator, String *class_name) {
    if (NATIVE(Outer, self)->is_constructed || !object_is(iterator, CLASS(IteratorAggregate))) {
        outer_construct(self, iterator);
        return;
    }
    const Class *class = class_to_traverse_as(iterator, class_name);
    Object *inner = class ? spl_iterator_of_aggregate(iterator, class) : NULL;
    if (inner) outer_construct(self, inner);
    object_release(inner);
}

Object *php_IteratorIterator__getInnerIterator(Object *self) {
    const Outer *outer = outer_of(self);
    return outer && outer->inner ? object_retain(outer->inner) : NULL;
}

void php_IteratorIterator__rewind(Object *self) {
    Outer *outer = outer_of(self);
    if (!outer) return;
    outer_rewind(outer);
    outer_fetch_if_valid(outer);
}

void php_IteratorIterator__next(Object *self) {
    Outer *outer = outer_of(self);
    if (!outer) return;
    step(outer);
    outer_fetch_if_valid(outer);
}

bool php_IteratorIterator__valid(Object *self) { return outer_of(self) && NATIVE(Outer, self)->current.tag; }
Value php_IteratorIterator__key(Object *self) {
    return outer_of(self) ? copy_or_null(NATIVE(Outer, self)->key) : VALUE_NULL;
}
Value php_IteratorIterator__current(Object *self) {
    return outer_of(self) ? copy_or_null(NATIVE(Outer, self)->current) : VALUE_NULL;
}

// LimitIterator.

void php_LimitIterator____construct(Object *self, Object *iterator, int64_t offset, int64_t limit) {
    if (offset < 0 || limit < -1) {
        throw_argument_error(CLASS(ValueError), offset < 0 ? 2 : 3, "must be greater than or equal to %d",
                             offset < 0 ? 0 : -1);
        return;
    }
    Outer *outer = outer_construct(self, iterator);
    if (!outer) return;
    outer->offset = offset;
    outer->limit = limit;
}

static bool is_within_limit(const Outer *outer, int64_t position) {
    return outer->limit == -1 || position - outer->offset < outer->limit;
}

static void seek_within_limit(Outer *outer, int64_t position) {
    outer_forget(outer);
    if (position < outer->offset) {
        throw_error(CLASS(OutOfBoundsException), "Cannot seek to %" PRId64 " which is below the offset %" PRId64,
                    position, outer->offset);
    } else if (!is_within_limit(outer, position)) {
        throw_error(CLASS(OutOfBoundsException),
                    "Cannot seek to %" PRId64 " which is behind offset %" PRId64 " plus count %" PRId64, position,
                    outer->offset, outer->limit);
    } else if (position != outer->position && object_is(outer->inner, CLASS(SeekableIterator))) {
        value_release(CALL_METHOD(outer->inner, "seek", ARGUMENTS(value_int(position))));
        if (!has_thrown()) outer->position = position;
        outer_fetch_if_valid(outer);
    } else {
        if (position < outer->position) outer_rewind(outer);
        while (position > outer->position && outer_inner_is_valid(outer)) step(outer);
        if (outer_inner_is_valid(outer)) outer_fetch_if_valid(outer);
    }
}

void php_LimitIterator__rewind(Object *self) {
    Outer *outer = outer_of(self);
    if (!outer) return;
    outer_rewind(outer);
    seek_within_limit(outer, outer->offset);
}

bool php_LimitIterator__valid(Object *self) {
    const Outer *outer = outer_of(self);
    return outer && is_within_limit(outer, outer->position) && outer->current.tag;
}

void php_LimitIterator__next(Object *self) {
    Outer *outer = outer_of(self);
    if (!outer) return;
    step(outer);
    if (is_within_limit(outer, outer->position)) outer_fetch_if_valid(outer);
}

int64_t php_LimitIterator__seek(Object *self, int64_t offset) {
    if (outer_of(self)) seek_within_limit(NATIVE(Outer, self), offset);
    return NATIVE(Outer, self)->position;
}

int64_t php_LimitIterator__getPosition(Object *self) { return outer_of(self) ? NATIVE(Outer, self)->position : 0; }

// NoRewindIterator, which passes each call on, and InfiniteIterator.

void php_NoRewindIterator____construct(Object *self, Object *iterator) { outer_construct(self, iterator); }
void php_NoRewindIterator__rewind(UNUSED Object *self) {}
bool php_NoRewindIterator__valid(Object *self) { return outer_of(self) && outer_inner_is_valid(NATIVE(Outer, self)); }

Value php_NoRewindIterator__key(Object *self) {
    const Outer *outer = outer_of(self);
    return outer ? outer->iterator->methods->key(outer->iterator) : VALUE_NULL;
}

Value spl_remembered_current(Iterator *iterator, Value *memo) {
    if (memo->tag) return value_retain(*memo);
    Value current = value_unwrap(iterator->methods->current(iterator));
    Object *subject = iterator->subject.object;
    if (!has_thrown() && object_is(subject, CLASS(Iterator)) && OVERRIDE_OF(subject, "current"))
        value_replace(memo, value_retain(current));
    return current;
}

Value php_NoRewindIterator__current(Object *self) {
    Outer *outer = outer_of(self);
    return outer ? spl_remembered_current(outer->iterator, &outer->current) : VALUE_NULL;
}

void php_NoRewindIterator__next(Object *self) {
    if (outer_of(self)) step(NATIVE(Outer, self));
}

void php_InfiniteIterator__next(Object *self) {
    Outer *outer = outer_of(self);
    if (!outer) return;
    step(outer);
    if (outer_fetch_if_valid(outer)) return;
    outer_rewind(outer);
    outer_fetch_if_valid(outer);
}

// AppendIterator.

static Iterator *queue_cursor(const Outer *outer) { return (Iterator *)outer->queue_cursor.box; }

static bool queue_is_valid(const Outer *outer) {
    return !has_thrown() && queue_cursor(outer)->methods->valid(queue_cursor(outer));
}

static void advance_queue(const Outer *outer) { queue_cursor(outer)->methods->next(queue_cursor(outer)); }
static void rewind_queue(const Outer *outer) { queue_cursor(outer)->methods->rewind(queue_cursor(outer)); }

// Makes the iterator at which the queue stands the inner one.
static bool take_from_queue(Outer *outer) {
    outer_forget(outer);
    set_inner(outer, NULL);
    if (!queue_is_valid(outer)) return false;
    Value next = queue_cursor(outer)->methods->current(queue_cursor(outer));
    if (value_is_instance(next, CLASS(Traversable))) set_inner(outer, next.object);
    value_release(next);
    outer_rewind(outer);
    return true;
}

static void fetch_from_queue(Outer *outer) {
    while (!outer_inner_is_valid(outer)) {
        if (has_thrown()) return;
        advance_queue(outer);
        if (!take_from_queue(outer)) return;
    }
    fetch(outer);
}

void php_AppendIterator____construct(Object *self) {
    Outer *outer = outer_construct(self, NULL);
    if (!outer) return;
    outer->queue = value_object(object_new(CLASS(ArrayIterator)));
    outer->queue_cursor = value_box(&iterator_new(outer->queue.object, false)->box);
}

void php_AppendIterator__append(Object *self, Object *iterator) {
    Outer *outer = outer_of(self);
    if (!outer) return;
    bool is_at_spent_iterator = queue_is_valid(outer) && !outer_inner_is_valid(outer);
    php_ArrayObject__append(outer->queue.object, value_object(iterator));
    if (is_at_spent_iterator) advance_queue(outer);
    if (outer_inner_is_valid(outer)) return;
    if (!queue_is_valid(outer)) rewind_queue(outer);
    take_from_queue(outer);
    fetch_from_queue(outer);
}

void php_AppendIterator__rewind(Object *self) {
    Outer *outer = outer_of(self);
    if (!outer) return;
    rewind_queue(outer);
    if (take_from_queue(outer)) fetch_from_queue(outer);
}

Value php_AppendIterator__current(Object *self) {
    Outer *outer = outer_of(self);
    return outer && outer_fetch_if_valid(outer) ? value_copy(outer->current) : VALUE_NULL;
}

void php_AppendIterator__next(Object *self) {
    Outer *outer = outer_of(self);
    if (!outer) return;
    if (outer_inner_is_valid(outer)) step(outer);
    fetch_from_queue(outer);
}

Value php_AppendIterator__getIteratorIndex(Object *self) {
    return outer_of(self) ? php_ArrayIterator__key(NATIVE(Outer, self)->queue.object) : VALUE_NULL;
}

Object *php_AppendIterator__getArrayIterator(Object *self) {
    return outer_of(self) ? object_retain(NATIVE(Outer, self)->queue.object) : NULL;
}
