// rt/ext/redis/array.c: RedisArray, which spreads keys over servers that know nothing of each other.
//
// It works by calling the methods of a Redis for each. With `previous` it also has the ring from before a change, where
// it looks for what the present one lacks. With `index`, each server keeps a set of its keys for _rehash() to read.
#include "rt/core/errors/state.h"
#include "rt/ext/redis/ring.h"
#include "rt/ext/standard/text.h"

#define INDEX_KEY value_string(LITERAL("__phpredis_array_index__"))

// Only `queueing` changes once it is constructed.
typedef struct Shards {
    Array *options;  // NULL until then
    Ring ring, previous;
    Object *queueing;  // the one of `ring` that is between multi() and exec(), or NULL
} Shards;

static void destroy(Object *object) {
    Shards *shards = NATIVE(Shards, object);
    Array *options = shards->options;
    shards->options = NULL;
    redis_ring_clear(&shards->ring);
    redis_ring_clear(&shards->previous);
    array_release(options);
}

static void visit(Object *object, Visitor *visitor) {
    const Shards *shards = NATIVE(Shards, object);
    if (shards->options) visit_value(visitor, value_array(shards->options));
}

const ObjectHandlers handlers_RedisArray = {NATIVE_SIZE(Shards), .destroy = destroy, .visit = visit};

// NULL after throwing.
static Shards *shards_of(Object *self) {
    if (NATIVE(Shards, self)->ring.hosts) return NATIVE(Shards, self);
    throw_error(CLASS(RedisException), "The RedisArray has no hosts");
    return NULL;
}

static bool is_on(const Shards *shards, const char *option) {
    return value_to_bool(redis_entry(shards->options, option));
}

// Constructing.

static Array *configured_options(String *name) {
    static const char *const names[][2] = {{"hosts", "hosts"},
                                           {"previous", "previous"},
                                           {"function", "functions"},
                                           {"index", "index"},
                                           {"distributor", "distributor"},
                                           {"autorehash", "autorehash"},
                                           {"pconnect", "pconnect"},
                                           {"consistent", "consistent"},
                                           {"retry_interval", "retryinterval"},
                                           {"algorithm", "algorithm"},
                                           {"read_timeout", "readtimeout"},
                                           {"connect_timeout", "connecttimeout"},
                                           {"auth", "auth"}};
    Array *options = array_new_hashed(LENGTH_OF(names));
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        array_set_c(options, names[i][0], redis_configured("arrays", names[i][1], name));
    return options;
}

Value redis_array_construct(Object *self, Variadic arguments, UNUSED const char *description) {
    Shards *shards = NATIVE(Shards, self);
    if (!redis_check_arguments(arguments, (uint32_t[]){TYPE_STRING | TYPE_ARRAY, TYPE_ARRAY}, 2)) return VALUE_NULL;
    if (shards->options)
        return throw_error(CLASS(RedisException), "The RedisArray has been constructed already"), VALUE_NULL;
    Value hosts = redis_argument(arguments, 0), options = redis_argument(arguments, 1);
    shards->options = hosts.tag == TAG_STRING    ? configured_options(hosts.string)
                      : options.tag == TAG_ARRAY ? array_retain(options.array)
                                                 : array_empty();
    if (hosts.tag == TAG_STRING) hosts = redis_entry(shards->options, "hosts");
    if (hosts.tag == TAG_ARRAY) redis_ring_fill(&shards->ring, hosts.array, shards->options);
    Value previous = redis_entry(shards->options, "previous");
    if (previous.tag == TAG_ARRAY) redis_ring_fill(&shards->previous, previous.array, shards->options);
    shards_of(self);
    return VALUE_NULL;
}

// Where things are.

static Object *client_for(const Shards *shards, const Ring *ring, Value key) {
    int64_t index = redis_ring_find(ring, shards->options, key);
    return index < 0 ? NULL : redis_ring_client(ring, index);
}

// NULL after warning or throwing.
static Object *require_client_for(const Shards *shards, Value key) {
    Object *client = client_for(shards, &shards->ring, key);
    if (!client && !has_thrown()) builtin_warning("Could not find any redis servers for this key.");
    return client;
}

static Object *client_named(const Shards *shards, Value host) {
    ARRAY_FOR_EACH(entry, shards && host.tag == TAG_STRING ? shards->ring.hosts : &empty_array) {
        if (string_equals(entry.value.string, host.string)) return redis_ring_client(&shards->ring, entry.key.index);
    }
    return NULL;
}

static Value option_of(Object *self, const char *name) {
    return shards_of(self) ? value_retain(redis_entry(shards_of(self)->options, name)) : VALUE_FALSE;
}

Value php_RedisArray___function(Object *self) { return option_of(self, "function"); }
Value php_RedisArray___distributor(Object *self) { return option_of(self, "distributor"); }

Value php_RedisArray___hosts(Object *self) {
    return shards_of(self) ? value_array(array_retain(shards_of(self)->ring.hosts)) : VALUE_FALSE;
}

Value php_RedisArray___instance(Object *self, Value host) {
    return value_retain(value_object_or_null(client_named(shards_of(self), host)));
}

Value php_RedisArray___target(Object *self, Value key) {
    const Shards *shards = shards_of(self);
    int64_t index = shards ? redis_ring_find(&shards->ring, shards->options, key) : -1;
    return index < 0 ? VALUE_NULL : value_retain(*array_find_int(shards->ring.hosts, index));
}

Value php_RedisArray___continuum(Object *self) {
    const Shards *shards = shards_of(self);
    Array *points = array_new(0);
    for (size_t i = 0; shards && i < shards->ring.point_count; i++) {
        Array *point = array_new_hashed(2);
        array_set_c(point, "index", value_int(shards->ring.points[i].index));
        array_set_c(point, "value", value_int(shards->ring.points[i].value));
        array_append(points, value_array(point));
    }
    return value_array(points);
}

// Calling.

static Value call(Object *client, String *method, size_t count, const Value *arguments) {
    return has_thrown() ? VALUE_FALSE : method_call_by_name(client, method, count, arguments);
}

#define CALL(client, method, ...) call(client, LITERAL(method), __VA_ARGS__)

static bool is_true(OWNED Value result) {
    bool truth = value_to_bool(result);
    value_release(result);
    return truth && !has_thrown();
}

static void update_index(const Shards *shards, Object *client, Value key, bool is_there) {
    if (is_on(shards, "index"))
        value_release(call(client, is_there ? LITERAL("sAdd") : LITERAL("srem"), ARGUMENTS(INDEX_KEY, key)));
}

// A key that the target has too stays on both, since either may hold what the other lacks.
static void move_key(const Shards *shards, Value key, Object *source, Object *target) {
    const RedisAddress *from = &client_of(source)->link.address, *to = &client_of(target)->link.address;
    if (!from->host || !to->host || (from->port == to->port && string_equals(from->host, to->host))) return;
    Value lifetime = CALL(source, "pttl", ARGUMENTS(key)), dump = CALL(source, "dump", ARGUMENTS(key));
    int64_t milliseconds = value_to_int(lifetime) < 0 ? 0 : value_to_int(lifetime) + 1;  // zero is for ever
    if (dump.tag == TAG_STRING && !is_true(CALL(target, "exists", ARGUMENTS(key))) &&
        is_true(CALL(target, "restore", ARGUMENTS(key, value_int(milliseconds), dump)))) {
        update_index(shards, target, key, true);
        value_release(CALL(source, "del", ARGUMENTS(key)));
        update_index(shards, source, key, false);
    }
    value_release(lifetime);
    value_release(dump);
}

static bool is_nothing(Value result) {
    return result.tag <= TAG_FALSE || (result.tag == TAG_ARRAY && !array_count(result.array)) ||
           (result.tag == TAG_INT && !result.integer);
}

static Value read_from_either(const Shards *shards, Object *client, String *method, Variadic arguments) {
    Value key = redis_argument(arguments, 0), result = call(client, method, arguments.count, arguments.values);
    Object *former = is_nothing(result) && !has_thrown() ? client_for(shards, &shards->previous, key) : NULL;
    // A key that is on the present ring has given its true answer.
    if (!former || is_true(CALL(client, "exists", ARGUMENTS(key)))) return result;
    value_replace(&result, call(former, method, arguments.count, arguments.values));
    if (is_on(shards, "autorehash")) move_key(shards, key, former, client);
    return result;
}

static Value call_by_key(Object *self, String *method, Variadic arguments) {
    const Shards *shards = shards_of(self);
    if (shards && shards->queueing) {
        value_release(call(shards->queueing, method, arguments.count, arguments.values));
        return value_object(object_retain(self));
    }
    Value key = redis_argument(arguments, 0);
    Object *client = shards ? require_client_for(shards, key) : NULL;
    if (!client) return VALUE_FALSE;
    if (redis_only_reads(method)) return read_from_either(shards, client, method, arguments);
    update_index(shards, client, key, true);  // first, so that no key is ever missing from it
    return call(client, method, arguments.count, arguments.values);
}

Value php_RedisArray____call(Object *self, UNUSED Value name, UNUSED Value arguments) {
    if (!redis_coerce(0, TYPE_STRING) || !redis_coerce(1, TYPE_ARRAY)) return VALUE_FALSE;
    Array *list = array_new(0);
    ARRAY_FOR_EACH(entry, request.frame->arguments[1].array) array_append(list, value_retain(entry.value));
    Value result = call_by_key(self, request.frame->arguments[0].string, redis_variadic_of(list));
    array_release(list);
    return result;
}

static Array *call_each(const Ring *ring, String *method, Variadic arguments) {
    Array *results = array_new_hashed(0);
    ARRAY_FOR_EACH(host, ring->hosts ? ring->hosts : &empty_array)
        array_set(results, key_string(host.value.string),
                  call(redis_ring_client(ring, host.key.index), method, arguments.count, arguments.values));
    return results;
}

// With the description "both", the previous ring is told as well.
Value redis_array_on_all(Object *self, Variadic arguments, const char *description) {
    const Shards *shards = shards_of(self);
    if (!shards) return VALUE_FALSE;
    String *method = request.frame->function->name;
    if (*description) array_release(call_each(&shards->previous, method, arguments));
    return value_array(call_each(&shards->ring, method, arguments));
}

Value redis_array_scan_key(Object *self, Variadic arguments, UNUSED const char *description) {
    Object *client = shards_of(self) ? require_client_for(shards_of(self), redis_argument(arguments, 0)) : NULL;
    return client ? call(client, request.frame->function->name, arguments.count, arguments.values) : VALUE_FALSE;
}

Value redis_array_scan(Object *self, Variadic arguments, UNUSED const char *description) {
    Object *client =
        redis_check_count(arguments, 2, 4) ? client_named(shards_of(self), redis_argument(arguments, 1)) : NULL;
    if (!client) return VALUE_FALSE;
    return CALL(client, "scan",
                ARGUMENTS(arguments.values[0], redis_argument(arguments, 2), redis_argument(arguments, 3)));
}

// Several keys.

// The elements by the index of their server, under the keys that they had. NULL after warning or throwing.
static Array *divide(const Shards *shards, const Array *elements, bool are_values) {
    Array *shares = array_new_hashed(0);
    ARRAY_FOR_EACH(entry, elements) {
        Value key = are_values ? key_to_value(entry.key) : value_retain(entry.value);
        int64_t index = redis_ring_find(&shards->ring, shards->options, key);
        if (index >= 0 && are_values) update_index(shards, redis_ring_client(&shards->ring, index), key, true);
        value_release(key);
        if (index < 0) {
            if (!has_thrown()) builtin_warning("Could not find any redis servers for this key.");
            return array_release(shares), NULL;
        }
        Value *share = array_place_int(shares, index);
        if (share->tag != TAG_ARRAY) *share = value_array(array_new_hashed(0));
        array_set(share->array, entry.key, value_retain(entry.value));
    }
    return shares;
}

// Takes the result of one server's share into the whole.
typedef void Gatherer(const Shards *shards, Object *client, const Array *share, Value result, Value *whole);

static void gather_values(UNUSED const Shards *shards, UNUSED Object *client, const Array *share, Value result,
                          Value *whole) {
    if (result.tag != TAG_ARRAY || array_count(result.array) != array_count(share)) value_replace(whole, VALUE_FALSE);
    int64_t position = 0;
    ARRAY_FOR_EACH(entry, whole->tag == TAG_ARRAY ? share : &empty_array)
        array_set(whole->array, entry.key, value_retain(*array_find_int(result.array, position++)));
}

static void gather_truth(UNUSED const Shards *shards, UNUSED Object *client, UNUSED const Array *share, Value result,
                         Value *whole) {
    if (!value_to_bool(result)) *whole = VALUE_FALSE;
}

static void gather_removed(const Shards *shards, Object *client, const Array *share, Value result, Value *whole) {
    whole->integer += value_to_int(result);
    ARRAY_FOR_EACH(entry, share) update_index(shards, client, entry.value, false);
}

static Value call_shares(Object *self, String *method, const Array *elements, Gatherer *gather, OWNED Value whole) {
    const Shards *shards = shards_of(self);
    Array *shares = shards ? divide(shards, elements, gather == gather_truth) : NULL;
    if (!shares) return value_release(whole), VALUE_FALSE;
    ARRAY_FOR_EACH(share, shares) {
        Object *client = redis_ring_client(&shards->ring, share.key.index);
        Value result = call(client, method, ARGUMENTS(share.value));
        gather(shards, client, share.value.array, result, &whole);
        value_release(result);
    }
    array_release(shares);
    return whole;
}

// The description is the method of Redis. But for mset, its keys are in an array or are all the arguments.
Value redis_array_on_keys(Object *self, Variadic arguments, const char *description) {
    if (!redis_check_count(arguments, 1, SIZE_MAX)) return VALUE_FALSE;
    String *method = string_from_c(description);
    Value first = redis_argument(arguments, 0), result = VALUE_FALSE;
    Array *keys = array_new(0);
    ARRAY_FOR_EACH(entry, first.tag == TAG_ARRAY ? first.array : &empty_array)
        array_append(keys, value_retain(entry.value));
    for (size_t i = 0; first.tag != TAG_ARRAY && i < arguments.count; i++)
        array_append(keys, value_retain(redis_argument(arguments, i)));
    if (NATIVE(Shards, self)->queueing)
        result = call_by_key(self, method, arguments);
    else if (string_is(method, "mget"))
        result = call_shares(self, method, keys, gather_values, value_array(array_duplicate(keys)));
    else if (!string_is(method, "mset"))
        result = call_shares(self, method, keys, gather_removed, value_int(0));
    else if (redis_coerce(0, TYPE_ARRAY))
        result = call_shares(self, method, first.array, gather_truth, VALUE_TRUE);
    array_release(keys);
    string_release(method);
    return result;
}

// Transactions, on one server.

Value php_RedisArray__multi(Object *self, Value host, Value mode) {
    Shards *shards = shards_of(self);
    Object *client = client_named(shards, host);
    if (mode.tag == TAG_UNDEFINED) mode = value_int(CONSTANT_Redis__MULTI);
    if (!client || shards->queueing || !is_true(CALL(client, "multi", ARGUMENTS(mode)))) return VALUE_FALSE;
    shards->queueing = client;
    return value_object(object_retain(self));
}

Value redis_array_end_queue(Object *self, Variadic arguments, UNUSED const char *description) {
    Shards *shards = NATIVE(Shards, self);
    Object *client = shards->queueing;
    shards->queueing = NULL;
    return client ? call(client, request.frame->function->name, arguments.count, arguments.values) : VALUE_FALSE;
}

// Moving keys to the present ring.

// As the program names them, with no prefix.
static Array *keys_on(const Shards *shards, Object *client) {
    bool has_index = is_on(shards, "index");
    Value listed = has_index ? CALL(client, "sMembers", ARGUMENTS(INDEX_KEY))
                             : CALL(client, "keys", ARGUMENTS(value_string(LITERAL("*"))));
    size_t skipped = !has_index && client_of(client)->prefix ? client_of(client)->prefix->length : 0;
    Array *keys = array_new(0);
    ARRAY_FOR_EACH(entry, listed.tag == TAG_ARRAY ? listed.array : &empty_array) {
        String *name = value_to_string(entry.value);
        if (name->length >= skipped)
            array_append(keys, value_string(string_between(name->bytes + skipped, string_end(name))));
        string_release(name);
    }
    value_release(listed);
    return keys;
}

Value php_RedisArray___rehash(Object *self, Value callback) {
    const Shards *shards = shards_of(self);
    ARRAY_FOR_EACH(host, shards && shards->previous.hosts ? shards->previous.hosts : &empty_array) {
        Object *source = redis_ring_client(&shards->previous, host.key.index);
        Array *keys = keys_on(shards, source);
        if (callback.tag > TAG_NULL)
            value_release(callback_call(callback, ARGUMENTS(host.value, value_int(array_count(keys)))));
        ARRAY_FOR_EACH(key, keys) {
            Object *target = has_thrown() ? NULL : client_for(shards, &shards->ring, key.value);
            if (target) move_key(shards, key.value, source, target);
        }
        array_release(keys);
    }
    return VALUE_NULL;
}
