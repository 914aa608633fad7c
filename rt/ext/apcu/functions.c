// rt/ext/apcu/functions.c: APCu's functions.
#include "apcu_stubs.h"
#include "rt/ext/apcu/cache.h"
#include "rt/ext/web/gateway.h"

static const RequestListener listener = {.prepare_server = cache_prepare_for_workers};
const Offer offers_apcu[] = {{"version", "apcu", "5.1.22"}, {"request listener", "apcu", &listener}, {0}};

bool php_apcu_enabled(void) { return cache_is_ready(); }

bool php_apcu_clear_cache(void) {
    if (cache_is_ready()) cache_clear();
    return true;
}

// Storing.

// Gives the keys that failed.
static Array *put_each(const Array *values, int64_t ttl, bool replaces) {
    Array *failures = array_new(0);
    ARRAY_FOR_EACH(entry, values) {
        String *key = entry.key.string ? string_retain(entry.key.string) : string_from_int(entry.key.index);
        Value value = value_retain(entry.value);
        if (!apcu_put(key, value, ttl, replaces)) array_set(failures, entry.key, value_int(-1));
        value_release(value);
        string_release(key);
    }
    return failures;
}

static Value put(Value key, Value value, int64_t ttl, bool replaces) {
    if (key.tag == TAG_ARRAY) return value_array(put_each(key.array, ttl, replaces));
    if (key.tag == TAG_STRING)
        return value_bool(value.tag != TAG_UNDEFINED && apcu_put(key.string, value, ttl, replaces));
    builtin_warning("apc_store expects key parameter to be a string or an array of key/value pairs.");
    return VALUE_FALSE;
}

Value php_apcu_store(Value key, Value value, int64_t ttl) { return put(key, value, ttl, true); }
Value php_apcu_add(Value key, Value value, int64_t ttl) { return put(key, value, ttl, false); }

static Value add_step(String *key, uint64_t step, Reference *success, int64_t ttl) {
    int64_t result;
    bool is_done = cache_is_ready() && cache_step(key, step, ttl, &result);
    reference_assign(success, value_bool(is_done));
    return is_done ? value_int(result) : VALUE_FALSE;
}

Value php_apcu_inc(String *key, int64_t step, Reference *success, int64_t ttl) {
    return add_step(key, (uint64_t)step, success, ttl);
}
Value php_apcu_dec(String *key, int64_t step, Reference *success, int64_t ttl) {
    return add_step(key, -(uint64_t)step, success, ttl);
}
bool php_apcu_cas(String *key, int64_t old, int64_t new) { return cache_is_ready() && cache_swap(key, old, new); }

// Looking up. An answer is undefined if there is no such entry.

typedef Value Question(String *key);

static Value ask_value(String *key) { return apcu_get(key, true); }

static Value ask_presence(String *key) {
    EntryFacts facts;
    return cache_is_ready() && cache_fetch(key, &facts, NULL, false) ? VALUE_TRUE : VALUE_UNDEFINED;
}

static Array *ask_each(const Array *keys, Question *ask, const char *function) {
    Array *answers = array_new(0);
    ARRAY_FOR_EACH(entry, keys) {
        if (entry.value.tag != TAG_STRING) {
            builtin_warning("%s() expects a string or array of strings.", function);
            continue;
        }
        String *key = string_retain(entry.value.string);
        Value answer = ask(key);
        if (answer.tag != TAG_UNDEFINED) array_set(answers, key_string(key), answer);
        string_release(key);
    }
    return answers;
}

static Value ask_about(Value keys, Question *ask, const char *function) {
    if (keys.tag == TAG_ARRAY) return value_array(ask_each(keys.array, ask, function));
    String *key = value_to_string(keys);
    Value answer = ask(key);
    string_release(key);
    return answer;
}

static Value or_false(Value answer) { return answer.tag == TAG_UNDEFINED ? VALUE_FALSE : answer; }

Value php_apcu_fetch(Value key, Reference *success) {
    Value answer = ask_about(key, ask_value, "apc_fetch");
    reference_assign(success, value_bool(answer.tag != TAG_UNDEFINED));
    return or_false(answer);
}

Value php_apcu_exists(Value key) { return or_false(ask_about(key, ask_presence, "apc_exists")); }

Value php_apcu_entry(String *key, const Callable *callback, int64_t ttl) {
    if (!cache_is_ready()) return VALUE_NULL;
    Value value = apcu_get(key, true);
    if (value.tag != TAG_UNDEFINED) return value;
    cache_begin_generating();
    value = apcu_get(key, false);  // another may have made it meanwhile
    if (value.tag == TAG_UNDEFINED) {
        value = callable_call(callback, ARGUMENTS(value_string(key)));
        apcu_put(key, value, ttl, false);
    }
    cache_end_generating();
    return value;
}

// Removing.

static bool remove_one(Value key) {
    if (key.tag == TAG_STRING) return cache_is_ready() && cache_remove(key.string);
    builtin_warning("apc_delete() expects a string, array of strings, or APCIterator instance");
    return false;
}

Value php_apcu_delete(Value key) {
    if (value_is_instance(key, CLASS(APCUIterator))) return value_bool(apcu_remove_matches(key.object));
    if (key.tag != TAG_ARRAY) return value_bool(remove_one(key));
    Array *failures = array_new(0);
    ARRAY_FOR_EACH(entry, key.array) {
        if (!remove_one(entry.value)) array_append(failures, value_copy(*entry.slot));
    }
    return value_array(failures);
}

// Figures.

typedef struct Figure {
    const char *name;
    int64_t number;
} Figure;

#define ADD_FIGURES(array, ...) add_figures(array, (Figure[]){__VA_ARGS__, {0}})

static Array *add_figures(Array *array, const Figure *figures) {
    for (; figures->name; figures++) array_set_c(array, figures->name, value_int(figures->number));
    return array;
}

Array *php_apcu_key_info(String *key) {
    EntryFacts facts;
    if (!cache_is_ready() || !cache_fetch(key, &facts, NULL, false)) return NULL;
    return ADD_FIGURES(array_new_hashed(0), {"hits", facts.hits}, {"access_time", facts.accessed},
                       {"mtime", facts.modified}, {"creation_time", facts.created}, {"deletion_time", 0},
                       {"ttl", facts.ttl}, {"refs", 0});
}

static void add_lists(Array *info, size_t slot_count) {
    Array *keys = cache_keys(), *list = array_new(array_count(keys)), *distribution = array_new_hashed(0);
    ARRAY_FOR_EACH(key, keys) {
        EntryFacts facts;
        if (!cache_fetch(key.value.string, &facts, NULL, false)) continue;
        Array *row = array_new_hashed(0);
        array_set_c(row, "info", value_retain(key.value));
        ADD_FIGURES(row, {"ttl", facts.ttl}, {"num_hits", facts.hits}, {"mtime", facts.modified},
                    {"creation_time", facts.created}, {"deletion_time", 0}, {"access_time", facts.accessed},
                    {"ref_count", 0}, {"mem_size", (int64_t)facts.size});
        array_append(list, value_array(row));
        Value *count = array_place_int(distribution, (int64_t)(string_hash(key.value.string) % slot_count));
        *count = value_int(value_to_int(*count) + 1);
    }
    array_release(keys);
    array_set_c(info, "cache_list", value_array(list));
    array_set_c(info, "deleted_list", value_array(array_empty()));
    array_set_c(info, "slot_distribution", value_array(distribution));
}

Value php_apcu_cache_info(bool limited) {
    if (!cache_is_ready())
        return builtin_warning(
                   "No APC info available.  Perhaps APC is not enabled? Check apc.enabled in your ini file"),
               VALUE_FALSE;
    CacheFacts facts = cache_facts();
    Array *info =
        ADD_FIGURES(array_new_hashed(0), {"num_slots", (int64_t)facts.slot_count}, {"ttl", ini_int(INI_APC_TTL)});
    array_set_c(info, "num_hits", value_float((double)facts.hits));
    array_set_c(info, "num_misses", value_float((double)facts.misses));
    array_set_c(info, "num_inserts", value_float((double)facts.inserts));
    array_set_c(info, "num_entries", value_int((int64_t)facts.entry_count));
    array_set_c(info, "expunges", value_float((double)facts.expunges));
    array_set_c(info, "start_time", value_int(facts.start_time));
    array_set_c(info, "mem_size", value_float((double)facts.size));
    array_set_c(info, "memory_type", value_from_c("mmap"));
    if (!limited) add_lists(info, facts.slot_count);
    return value_array(info);
}

static Value list_of(OWNED Value item) {
    Array *list = array_new(1);
    array_append(list, item);
    return value_array(list);
}

// Gaps are closed on demand, so all that is free counts as one block.
Value php_apcu_sma_info(bool limited) {
    if (!cache_is_ready())
        return builtin_warning("No APC SMA info available.  Perhaps APC is disabled via apc.enabled?"), VALUE_FALSE;
    CacheFacts facts = cache_facts();
    int64_t available = (int64_t)(facts.capacity - facts.size);
    Array *info = ADD_FIGURES(array_new_hashed(0), {"num_seg", 1});
    array_set_c(info, "seg_size", value_float((double)facts.capacity));
    array_set_c(info, "avail_mem", value_float((double)available));
    if (limited) return value_array(info);
    Array *block = ADD_FIGURES(array_new_hashed(0), {"size", available}, {"offset", (int64_t)facts.size});
    array_set_c(info, "block_lists", list_of(list_of(value_array(block))));
    return value_array(info);
}
