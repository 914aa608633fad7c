// rt/ext/spl/iterator_functions.c: iterator_to_array() and its kin, and EmptyIterator.
#include "rt/ext/spl/spl.h"
#include "standard_stubs.h"

static bool keep_with_key(Value key, Value value, void *array) { return store_under(array, key, value); }
static bool keep_in_order(UNUSED Value key, Value value, void *list) { return array_append(list, value_retain(value)); }

Array *php_iterator_to_array(Value iterable, bool preserve_keys) {
    if (iterable.tag == TAG_ARRAY)
        return preserve_keys ? array_retain(iterable.array) : php_array_values(iterable.array);
    Array *array = array_new(0);
    iterable_for_each(iterable, preserve_keys, preserve_keys ? keep_with_key : keep_in_order, array);
    return array;
}

// Counts the steps, without reading keys or values, until the callback, if there is one, says to stop.
static int64_t count_steps(Object *traversable, const Callable *callback, Array *arguments) {
    Iterator *iterator = iterator_new(traversable, false);
    if (!iterator) return 0;
    const IteratorMethods *methods = iterator->methods;
    int64_t count = 0;
    for (methods->rewind(iterator); !has_thrown() && methods->valid(iterator) && !has_thrown();
         methods->next(iterator)) {
        count++;
        if (callback && !take_truth(function_call_with_array(callback->function, callback->receiver, arguments))) break;
    }
    iterator_release(iterator);
    return count;
}

int64_t php_iterator_count(Value iterable) {
    return iterable.tag == TAG_ARRAY ? array_count(iterable.array) : count_steps(iterable.object, NULL, NULL);
}

int64_t php_iterator_apply(Object *iterator, const Callable *callback, Array *arguments) {
    Array *positional = arguments ? php_array_values(arguments) : array_empty();
    int64_t count = count_steps(iterator, callback, positional);
    array_release(positional);
    return count;
}

void php_EmptyIterator__current(UNUSED Object *self) {
    throw_error(CLASS(BadMethodCallException), "Accessing the value of an EmptyIterator");
}

void php_EmptyIterator__key(UNUSED Object *self) {
    throw_error(CLASS(BadMethodCallException), "Accessing the key of an EmptyIterator");
}

Value php_EmptyIterator__valid(UNUSED Object *self) { return VALUE_FALSE; }
void php_EmptyIterator__next(UNUSED Object *self) {}
void php_EmptyIterator__rewind(UNUSED Object *self) {}
