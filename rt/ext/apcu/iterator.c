// rt/ext/apcu/iterator.c: APCUIterator. It lists the keys when it starts, and skips those that have gone since.
#include "apcu_stubs.h"
#include "pcre_stubs.h"
#include "rt/ext/apcu/cache.h"

typedef struct Walk {
    bool is_constructed, lists_nothing;
    String *pattern;  // may be NULL
    Array *wanted;    // as keys; may be NULL
    int64_t format;
    Array *keys;  // NULL until it has started
    uint32_t position;
    Array *current;  // NULL at the end
} Walk;

static void clear(Object *object) {
    Walk old = *NATIVE(Walk, object);
    *NATIVE(Walk, object) = (Walk){0};
    string_release(old.pattern);
    array_release(old.wanted);
    array_release(old.keys);
    array_release(old.current);
}

static void visit(Object *object, Visitor *visitor) {
    if (NATIVE(Walk, object)->current) visit_value(visitor, value_array(NATIVE(Walk, object)->current));
}

const ObjectHandlers handlers_APCUIterator = {NATIVE_SIZE(Walk), .destroy = clear, .visit = visit};

void php_APCUIterator____construct(Object *self, Value search, int64_t format, int64_t chunk_size, int64_t list) {
    if (!cache_is_ready()) {
        throw_error(CLASS(Error), "APC must be enabled to use APCUIterator");
        return;
    }
    if (chunk_size < 0) fatal_error("APCUIterator::__construct(): APCUIterator chunk size must be 0 or greater");
    if (format > CONSTANT_APC_ITER_ALL) fatal_error("APCUIterator::__construct(): APCUIterator format is invalid");
    if (list != CONSTANT_APC_LIST_ACTIVE && list != CONSTANT_APC_LIST_DELETED) {
        builtin_warning("APCUIterator invalid list type");
        return;
    }
    bool has_pattern = search.tag == TAG_STRING && search.string->length;
    if (has_pattern && php_preg_match(search.string, LITERAL(""), NULL, 0, 0).tag == TAG_FALSE)
        fatal_error("APCUIterator::__construct(): Could not compile regular expression: %s", search.string->bytes);
    clear(self);
    Walk *walk = NATIVE(Walk, self);
    *walk = (Walk){true, list == CONSTANT_APC_LIST_DELETED, has_pattern ? string_retain(search.string) : NULL,
                   .format = format};
    if (search.tag != TAG_ARRAY) return;
    walk->wanted = array_new_hashed(0);
    ARRAY_FOR_EACH(entry, search.array) {
        if (entry.value.tag == TAG_STRING) array_place_name(walk->wanted, entry.value.string);
    }
}

// NULL after throwing.
static Walk *walk_of(Object *self) {
    if (NATIVE(Walk, self)->is_constructed) return NATIVE(Walk, self);
    throw_error(CLASS(Error), "Trying to use uninitialized APCUIterator");
    return NULL;
}

static Array *matching_keys(const Walk *walk) {
    Array *all = walk && !walk->lists_nothing ? cache_keys() : array_empty(), *keys = array_new(0);
    ARRAY_FOR_EACH(entry, all) {
        String *key = entry.value.string;
        if (walk->wanted && !array_find_name(walk->wanted, key)) continue;
        if (!walk->pattern || value_to_bool(php_preg_match(walk->pattern, key, NULL, 0, 0)))
            array_append(keys, value_retain(entry.value));
    }
    array_release(all);
    return keys;
}

// NULL if it has gone.
static Array *describe(String *key, int64_t format) {
    EntryFacts facts;
    if (!cache_fetch(key, &facts, NULL, false)) return NULL;
    Value value = format & CONSTANT_APC_ITER_VALUE ? apcu_get(key, false) : VALUE_NULL;
    if (value.tag == TAG_UNDEFINED) return NULL;
    const struct {
        const char *name;
        Value value;
    } fields[] = {// in the order of their bits
                  {"type", value_string(LITERAL("user"))},
                  {"key", value_string(key)},
                  {"value", value},
                  {"num_hits", value_int(facts.hits)},
                  {"mtime", value_int(facts.modified)},
                  {"creation_time", value_int(facts.created)},
                  {"deletion_time", value_int(0)},
                  {"access_time", value_int(facts.accessed)},
                  {"ref_count", value_int(0)},
                  {"mem_size", value_int((int64_t)facts.size)},
                  {"ttl", value_int(facts.ttl)}};
    Array *row = array_new_hashed(0);
    for (size_t i = 0; i < LENGTH_OF(fields); i++)
        if (format & 1 << i) array_set_c(row, fields[i].name, value_retain(fields[i].value));
    value_release(value);
    return row;
}

// To the first entry from `position` on that is still there.
static void settle(Walk *walk, OWNED Array *keys, uint32_t position) {
    Array *current = NULL;
    while (position < array_count(keys) && !(current = describe(array_find_int(keys, position)->string, walk->format)))
        position++;
    Walk old = *walk;
    walk->keys = keys;
    walk->position = position;
    walk->current = current;
    array_release(old.keys);
    array_release(old.current);
}

void php_APCUIterator__rewind(Object *self) {
    Walk *walk = walk_of(self);
    if (walk) settle(walk, matching_keys(walk), 0);
}

// NULL at the end, or after throwing.
static Walk *at_entry(Object *self) {
    Walk *walk = walk_of(self);
    if (walk && !walk->keys) php_APCUIterator__rewind(self);
    return walk && walk->current ? walk : NULL;
}

bool php_APCUIterator__valid(Object *self) { return at_entry(self); }

void php_APCUIterator__next(Object *self) {
    Walk *walk = at_entry(self);
    if (walk) settle(walk, array_retain(walk->keys), walk->position + 1);
}

static Value refuse(const char *method) {
    if (!has_thrown()) throw_error(CLASS(Error), "Cannot call %s() on invalid iterator", method);
    return VALUE_NULL;
}

Value php_APCUIterator__key(Object *self) {
    const Walk *walk = at_entry(self);
    return walk ? value_copy(*array_find_int(walk->keys, walk->position)) : refuse("key");
}

Value php_APCUIterator__current(Object *self) {
    const Walk *walk = at_entry(self);
    return walk ? value_array(array_retain(walk->current)) : refuse("current");
}

static CacheFacts totals(Object *self) {
    CacheFacts sums = {0};
    Array *keys = matching_keys(walk_of(self));
    ARRAY_FOR_EACH(key, keys) {
        EntryFacts facts;
        if (!cache_fetch(key.value.string, &facts, NULL, false)) continue;
        sums.hits += facts.hits;
        sums.size += facts.size;
        sums.entry_count++;
    }
    array_release(keys);
    return sums;
}

int64_t php_APCUIterator__getTotalHits(Object *self) { return totals(self).hits; }
int64_t php_APCUIterator__getTotalSize(Object *self) { return (int64_t)totals(self).size; }
int64_t php_APCUIterator__getTotalCount(Object *self) { return (int64_t)totals(self).entry_count; }

bool apcu_remove_matches(Object *iterator) {
    Array *keys = matching_keys(walk_of(iterator));
    ARRAY_FOR_EACH(key, keys) cache_remove(key.value.string);
    array_release(keys);
    return !has_thrown();
}
