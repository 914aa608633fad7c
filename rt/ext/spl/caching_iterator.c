// rt/ext/spl/caching_iterator.c: CachingIterator, whose inner iterator runs one step ahead of it.
#include "rt/ext/spl/outer_iterator.h"

enum {
    CALLS_TO_STRING = CONSTANT_CachingIterator__CALL_TOSTRING,
    USES_KEY = CONSTANT_CachingIterator__TOSTRING_USE_KEY,
    USES_CURRENT = CONSTANT_CachingIterator__TOSTRING_USE_CURRENT,
    USES_INNER = CONSTANT_CachingIterator__TOSTRING_USE_INNER,
    STRING_SOURCES = CALLS_TO_STRING | USES_KEY | USES_CURRENT | USES_INNER,
    KEEPS_ALL = CONSTANT_CachingIterator__FULL_CACHE,
    PUBLIC_FLAGS = 0xFFFF,
};

static bool check_flags(int64_t flags, uint32_t position) {
    if (__builtin_popcount(flags & STRING_SOURCES) <= 1) return true;
    throw_argument_error(CLASS(ValueError), position,
                         "must contain only one of CachingIterator::CALL_TOSTRING, CachingIterator::TOSTRING_USE_KEY, "
                         "CachingIterator::TOSTRING_USE_CURRENT, or CachingIterator::TOSTRING_USE_INNER");
    return false;
}

static void empty_cache(Outer *outer) { value_replace(&outer->cache, value_array(array_empty())); }

void php_CachingIterator____construct(Object *self, Object *iterator, int64_t flags) {
    Outer *outer = check_flags(flags, 2) ? outer_construct(self, iterator) : NULL;
    if (!outer) return;
    outer->flags = flags & PUBLIC_FLAGS;
    empty_cache(outer);
}

void php_RecursiveCachingIterator____construct(Object *self, Value iterator, int64_t flags) {
    if (value_is_instance(iterator, CLASS(RecursiveIterator)))
        php_CachingIterator____construct(self, iterator.object, flags);
    else
        throw_argument_error(CLASS(TypeError), 1, "must be of type RecursiveIterator, %s given", value_name(iterator));
}

static bool fetch_children(Outer *outer) {
    if (!take_truth(CALL_METHOD(outer->inner, "haschildren", NO_ARGUMENTS))) return recovers_from_child(outer->flags);
    Value children = CALL_METHOD(outer->inner, "getchildren", NO_ARGUMENTS);
    if (has_thrown()) return recovers_from_child(outer->flags);
    Object *wrapper = object_construct(CLASS(RecursiveCachingIterator), ARGUMENTS(children, value_int(outer->flags)));
    if (wrapper) value_replace(&outer->children, value_object(wrapper));
    value_release(children);
    return wrapper;
}

static void keep_in_cache(Outer *outer) {
    Value key = value_retain(outer->key), current = value_retain(outer->current);
    Key converted;
    if (value_to_key(key, &converted, KEY_FOR_ACCESS))
        array_set(array_separate(&outer->cache.array), converted, value_retain(current));
    value_release(current);
    value_release(key);
}

static void fetch_ahead(Object *self, Outer *outer) {
    outer->has_fetched = outer_fetch_if_valid(outer);
    if (!outer->has_fetched) return;
    if (outer->flags & KEEPS_ALL) keep_in_cache(outer);
    if (object_is(self, CLASS(RecursiveCachingIterator)) && !fetch_children(outer)) return;
    if (outer->flags & (USES_INNER | CALLS_TO_STRING)) {
        Value source = outer->flags & USES_INNER ? value_object(outer->inner) : outer->current;
        value_replace(&outer->text, value_string(value_to_string(source)));
    }
    outer_advance(outer);
}

void php_CachingIterator__rewind(Object *self) {
    Outer *outer = outer_of(self);
    if (!outer) return;
    outer_rewind(outer);
    empty_cache(outer);
    fetch_ahead(self, outer);
}

void php_CachingIterator__next(Object *self) {
    if (outer_of(self)) fetch_ahead(self, NATIVE(Outer, self));
}

bool php_CachingIterator__valid(Object *self) { return outer_of(self) && NATIVE(Outer, self)->has_fetched; }
bool php_CachingIterator__hasNext(Object *self) { return outer_of(self) && outer_inner_is_valid(NATIVE(Outer, self)); }

String *php_CachingIterator____toString(Object *self) {
    const Outer *outer = outer_of(self);
    if (!outer) return NULL;
    if (outer->flags & STRING_SOURCES)
        return value_to_string(outer->flags & USES_KEY       ? outer->key
                               : outer->flags & USES_CURRENT ? outer->current
                                                             : outer->text);
    throw_error(CLASS(BadMethodCallException), "%s does not fetch string value (see CachingIterator::__construct)",
                self->class->name->bytes);
    return NULL;
}

int64_t php_CachingIterator__getFlags(Object *self) {
    enum { SHOWN_WHILE_VALID = 0x10000 };
    const Outer *outer = outer_of(self);
    return outer ? outer->flags | (outer->has_fetched ? SHOWN_WHILE_VALID : 0) : 0;
}

void php_CachingIterator__setFlags(Object *self, int64_t flags) {
    Outer *outer = outer_of(self);
    if (!outer || !check_flags(flags, 1)) return;
    int64_t dropped = outer->flags & ~flags;
    if (dropped & (CALLS_TO_STRING | USES_INNER)) {
        throw_error(CLASS(InvalidArgumentException), "Unsetting flag %s is not possible",
                    dropped & CALLS_TO_STRING ? "CALL_TO_STRING" : "TOSTRING_USE_INNER");
        return;
    }
    if (flags & ~outer->flags & KEEPS_ALL) empty_cache(outer);
    outer->flags = flags & PUBLIC_FLAGS;
}

// NULL after throwing.
static Array **full_cache(Object *self) {
    Outer *outer = outer_of(self);
    if (!outer) return NULL;
    if ((outer->flags & KEEPS_ALL) && outer->cache.tag) return &outer->cache.array;
    throw_error(CLASS(BadMethodCallException), "%s does not use a full cache (see CachingIterator::__construct)",
                self->class->name->bytes);
    return NULL;
}

static Array **cache_for_key(Object *self, Value *key) {
    return spl_coerce_first_argument(TYPE_STRING, "string", key) ? full_cache(self) : NULL;
}

Value php_CachingIterator__offsetGet(Object *self, Value key) {
    Array **cache = cache_for_key(self, &key);
    if (!cache) return VALUE_NULL;
    const Value *found = array_find(*cache, key_string(key.string));
    if (!found) spl_warn_undefined_key(key_name(key.string));
    return found ? value_copy(*found) : VALUE_NULL;
}

void php_CachingIterator__offsetSet(Object *self, Value key, Value value) {
    Array **cache = cache_for_key(self, &key);
    if (cache) array_set(array_separate(cache), key_string(key.string), value_retain(value));
}

void php_CachingIterator__offsetUnset(Object *self, Value key) {
    Array **cache = cache_for_key(self, &key);
    if (cache) array_remove(array_separate(cache), key_string(key.string));
}

bool php_CachingIterator__offsetExists(Object *self, Value key) {
    Array **cache = cache_for_key(self, &key);
    const Value *found = cache ? array_find(*cache, key_string(key.string)) : NULL;
    return found && found->tag != TAG_NULL;
}

Array *php_CachingIterator__getCache(Object *self) {
    Array **cache = full_cache(self);
    return cache ? array_retain(*cache) : NULL;
}

int64_t php_CachingIterator__count(Object *self) {
    Array **cache = full_cache(self);
    return cache ? array_count(*cache) : 0;
}

bool php_RecursiveCachingIterator__hasChildren(Object *self) {
    return outer_of(self) && NATIVE(Outer, self)->children.tag;
}

Object *php_RecursiveCachingIterator__getChildren(Object *self) {
    return php_RecursiveCachingIterator__hasChildren(self) ? object_retain(NATIVE(Outer, self)->children.object) : NULL;
}
