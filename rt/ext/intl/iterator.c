#include "rt/ext/intl/iterator.h"

static void destroy(Object *object) {
    value_replace(&NATIVE(IntlIterator, object)->source, VALUE_NULL);
    value_replace(&NATIVE(IntlIterator, object)->current, VALUE_UNDEFINED);
}

static void visit(Object *object, Visitor *visitor) { visit_value(visitor, NATIVE(IntlIterator, object)->source); }

// It only refuses, and otherwise leaves the walk to the methods.
static Iterator *iterate(Object *object, bool by_reference) {
    if (by_reference)
        throw_error(CLASS(Exception), "Iteration by reference is not supported");
    else if (!NATIVE(IntlIterator, object)->fetch)
        throw_error(CLASS(Exception), "The IntlIterator is not properly constructed");
    return NULL;
}

const ObjectHandlers handlers_IntlIterator = {
    .native_size = NATIVE_SIZE(IntlIterator), .destroy = destroy, .visit = visit, .iterate = iterate};

static void fetch_word(IntlIterator *iterator, bool is_first) {
    if (is_first) iterator->state = 0;
    const Value *word = array_find_int(iterator->source.array, iterator->state++);
    if (word) iterator->current = value_retain(*word);
}

Value intl_iterator_new(UEnumeration *words, UErrorCode status, const char *message) {
    Array *list = intl_list_words(words, &status);
    if (!intl_check(NULL, status, message)) return VALUE_FALSE;
    Object *object = object_new(CLASS(IntlIterator));
    *NATIVE(IntlIterator, object) = (IntlIterator){.source = value_array(list), .fetch = fetch_word};
    return value_object(object);
}

// NULL after throwing.
static IntlIterator *iterator_of(Object *self) {
    intl_clear(NULL);
    if (NATIVE(IntlIterator, self)->fetch) return NATIVE(IntlIterator, self);
    throw_error(CLASS(Error), "Found unconstructed IntlIterator");
    return NULL;
}

static void step(IntlIterator *iterator, bool is_first) {
    if (!iterator) return;
    value_replace(&iterator->current, VALUE_UNDEFINED);
    iterator->key = is_first ? 0 : iterator->key + 1;
    iterator->fetch(iterator, is_first);
}

void php_IntlIterator__rewind(Object *self) { step(iterator_of(self), true); }
void php_IntlIterator__next(Object *self) { step(iterator_of(self), false); }

bool php_IntlIterator__valid(Object *self) {
    const IntlIterator *iterator = iterator_of(self);
    return iterator && iterator->current.tag != TAG_UNDEFINED;
}

Value php_IntlIterator__current(Object *self) {
    return php_IntlIterator__valid(self) ? value_retain(NATIVE(IntlIterator, self)->current) : VALUE_NULL;
}

Value php_IntlIterator__key(Object *self) {
    const IntlIterator *iterator = iterator_of(self);
    return iterator ? value_int(iterator->key) : VALUE_NULL;
}
