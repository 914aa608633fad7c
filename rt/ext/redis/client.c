// rt/ext/redis/client.c: the life of a Redis object, its connection and its options.
#include "rt/ext/redis/cluster.h"
#include "rt/ext/redis/session_store.h"

const Offer offers_redis[] = {{"version", "redis", "5.3.7"}, {"session store", "redis", &redis_session_store}, {0}};

static void clear(Object *object) {
    Client *client = client_of(object);
    redis_client_forget_queue(client);
    string_release(client->prefix);
    string_release(client->last_error);
    RedisLink link = client->link;
    Cluster *cluster = client->cluster;
    *client = (Client){0};
    if (cluster) redis_cluster_free(cluster);
    redis_link_clear(&link);
}

#define CLIENT_HANDLERS {NATIVE_SIZE(Client), .destroy = clear, .holds_outside_memory = true}
const ObjectHandlers handlers_Redis = CLIENT_HANDLERS, handlers_RedisCluster = CLIENT_HANDLERS,
                     handlers_RedisSentinel = CLIENT_HANDLERS;

void php_Redis____construct(UNUSED Object *self) {}

// Subclasses call it. The socket closes with the object, and the server then discards any transaction.
void php_Redis____destruct(UNUSED Object *self) {}

Client *redis_client_connected(Object *object) {
    if (client_of(object)->link.address.host || client_of(object)->cluster) return client_of(object);
    throw_error(CLASS(RedisException), "Redis server went away");
    return NULL;
}

// Connecting.

enum { HOST, PORT, TIMEOUT, PERSISTENT_ID, RETRY_INTERVAL, READ_TIMEOUT, CONTEXT, CONNECT_ARGUMENT_COUNT };

static bool check_connect_arguments(Variadic arguments, uint32_t id_type, uint32_t last_type) {
    const uint32_t types[] = {TYPE_STRING, TYPE_INT, TYPE_FLOAT, id_type, TYPE_INT, TYPE_FLOAT, last_type};
    static const char *const limits[CONNECT_ARGUMENT_COUNT] = {
        [TIMEOUT] = "connect timeout", [RETRY_INTERVAL] = "retry interval", [READ_TIMEOUT] = "read timeout"};
    if (!redis_check_arguments(arguments, types, CONNECT_ARGUMENT_COUNT) || !redis_coerce(HOST, TYPE_STRING))
        return false;
    for (size_t i = 0; i < arguments.count && !has_thrown(); i++) {
        double number = limits[i] ? value_to_float(redis_argument(arguments, i)) : 0;
        if (!(number >= 0 && number <= INT32_MAX)) throw_error(CLASS(RedisException), "Invalid %s", limits[i]);
    }
    return !has_thrown();
}

static Value context_entry(Variadic arguments, const char *name) {
    Value context = redis_argument(arguments, CONTEXT);
    return context.tag == TAG_ARRAY ? redis_entry(context.array, name) : VALUE_NULL;
}

// With no login and no options of TLS.
static RedisAddress read_address(Variadic arguments, int64_t usual_port, bool persists) {
    Value id = redis_argument(arguments, PERSISTENT_ID);
    String *host = string_retain(redis_argument(arguments, HOST).string);
    int64_t port = value_to_int(redis_argument(arguments, PORT));
    if (port <= 0) port = host->bytes[0] == '/' ? -1 : usual_port;
    return (RedisAddress){host,
                          port,
                          value_to_float(redis_argument(arguments, TIMEOUT)),
                          value_to_float(redis_argument(arguments, READ_TIMEOUT)),
                          .persists = persists,
                          .persistent_id = persists && id.tag == TAG_STRING ? string_retain(id.string) : NULL};
}

void redis_client_aim(Object *object, RedisAddress address, int64_t retry_interval) {
    clear(object);
    client_of(object)->link = (RedisLink){address, .backoff = BACKOFF_AT_FIRST(retry_interval)};
}

Value redis_connect(Object *self, Variadic arguments, const char *description) {
    if (!check_connect_arguments(arguments, TYPE_STRING, TYPE_ARRAY)) return VALUE_FALSE;
    RedisAddress address = read_address(arguments, REDIS_USUAL_PORT, strcmp(description, "persistent") == 0);
    address.login = redis_login_from(context_entry(arguments, "auth"));
    Value tls_options = context_entry(arguments, "stream");
    if (tls_options.tag == TAG_ARRAY) address.tls_options = array_retain(tls_options.array);
    redis_client_aim(self, address, value_to_int(redis_argument(arguments, RETRY_INTERVAL)));
    if (!has_thrown() && redis_link_open(&client_of(self)->link)) return VALUE_TRUE;
    clear(self);
    return VALUE_FALSE;
}

// Its arguments are those of connect(), but the id may be just true, and the last is the credentials alone.
Value redis_sentinel_construct(Object *self, Variadic arguments, UNUSED const char *description) {
    enum { USUAL_PORT = 26379 };
    if (!check_connect_arguments(arguments, 0, 0)) return VALUE_NULL;
    RedisAddress address = read_address(arguments, USUAL_PORT, value_to_bool(redis_argument(arguments, PERSISTENT_ID)));
    address.login = redis_login_from(redis_argument(arguments, CONTEXT));
    redis_client_aim(self, address, value_to_int(redis_argument(arguments, RETRY_INTERVAL)));
    return VALUE_NULL;
}

Value php_Redis__close(Object *self) {
    Client *client = client_of(self);
    redis_client_forget_queue(client);
    client->subscription = 0;
    redis_link_drop(&client->link);
    return value_bool(client->link.address.host && !client->link.has_failed);
}

// What it knows of its connection. Each is false if there is none.

static const RedisAddress *address_of(Object *self) {
    const RedisLink *link = &client_of(self)->link;
    return link->address.host && !link->has_failed ? &link->address : NULL;
}

Value php_Redis__isConnected(Object *self) { return value_bool(address_of(self)); }

Value php_Redis__getHost(Object *self) {
    return address_of(self) ? value_string(string_retain(address_of(self)->host)) : VALUE_FALSE;
}

Value php_Redis__getPort(Object *self) { return address_of(self) ? value_int(address_of(self)->port) : VALUE_FALSE; }

Value php_Redis__getDBNum(Object *self) {
    return address_of(self) ? value_int(address_of(self)->database) : VALUE_FALSE;
}

Value php_Redis__getTimeout(Object *self) {
    return address_of(self) ? value_float(address_of(self)->timeout) : VALUE_FALSE;
}

Value php_Redis__getReadTimeout(Object *self) {
    return address_of(self) ? value_float(address_of(self)->read_timeout) : VALUE_FALSE;
}

Value php_Redis__getPersistentID(Object *self) {
    return address_of(self) ? value_retain(value_string_or_null(address_of(self)->persistent_id)) : VALUE_FALSE;
}

Value php_Redis__getAuth(Object *self) {
    const Array *login = address_of(self) ? address_of(self)->login : NULL;
    if (!login) return address_of(self) ? VALUE_NULL : VALUE_FALSE;
    if (array_count(login) == 2) return value_string(string_retain(redis_word(login, 1)));
    return value_array(REDIS_COMMAND(redis_word(login, 1), redis_word(login, 2)));
}

Value php_Redis__getLastError(Object *self) {
    const Client *client = redis_client_connected(self);
    return value_retain(value_string_or_null(client ? client->last_error : NULL));
}

Value php_Redis__clearLastError(Object *self) {
    Client *client = redis_client_connected(self);
    if (!client) return VALUE_FALSE;
    string_release(client->last_error);
    client->last_error = NULL;
    return VALUE_TRUE;
}

Value php_Redis__getMode(Object *self) {
    const Client *client = redis_client_connected(self);
    if (!client) return VALUE_FALSE;
    return value_int(client->is_in_pipeline ? CONSTANT_Redis__PIPELINE
                     : client->is_in_multi  ? CONSTANT_Redis__MULTI
                                            : CONSTANT_Redis__ATOMIC);
}

// Options.

// NULL unless it is a plain number.
static int64_t *number_option(Client *client, int64_t option) {
    switch (option) {
    case CONSTANT_Redis__OPT_SERIALIZER: return &client->serializer;
    case CONSTANT_RedisCluster__OPT_SLAVE_FAILOVER: return client->cluster ? &client->cluster->failover : NULL;
    case CONSTANT_Redis__OPT_COMPRESSION: return &client->compression;
    case CONSTANT_Redis__OPT_COMPRESSION_LEVEL: return &client->compression_level;
    case CONSTANT_Redis__OPT_MAX_RETRIES: return &client->link.backoff.most_retries;
    case CONSTANT_Redis__OPT_BACKOFF_ALGORITHM: return &client->link.backoff.algorithm;
    case CONSTANT_Redis__OPT_BACKOFF_BASE: return &client->link.backoff.base;
    case CONSTANT_Redis__OPT_BACKOFF_CAP: return &client->link.backoff.cap;
    default: return NULL;
    }
}

static bool *switch_option(Client *client, int64_t option) {
    switch (option) {
    case CONSTANT_Redis__OPT_TCP_KEEPALIVE: return &client->link.keeps_alive;
    case CONSTANT_Redis__OPT_REPLY_LITERAL: return &client->shows_statuses;
    case CONSTANT_Redis__OPT_NULL_MULTIBULK_AS_NULL: return &client->shows_nil_lists;
    default: return NULL;
    }
}

Value php_Redis__getOption(Object *self, Value option) {
    Client *client = redis_client_connected(self);
    if (!client) return VALUE_FALSE;
    int64_t which = value_to_int(option);
    if (number_option(client, which)) return value_int(*number_option(client, which));
    if (switch_option(client, which)) return value_int(*switch_option(client, which));
    switch (which) {
    case CONSTANT_Redis__OPT_PREFIX: return value_retain(value_string_or_null(client->prefix));
    case CONSTANT_Redis__OPT_READ_TIMEOUT: return value_float(client->link.address.read_timeout);
    case CONSTANT_Redis__OPT_SCAN:
        return value_int(client->retries_scans * CONSTANT_Redis__SCAN_RETRY +
                         client->prefixes_scans * CONSTANT_Redis__SCAN_PREFIX);
    default: return VALUE_FALSE;
    }
}

static bool is_allowed(int64_t option, int64_t number) {
    switch (option) {
    case CONSTANT_Redis__OPT_SERIALIZER:
        return number == CONSTANT_Redis__SERIALIZER_NONE || number == CONSTANT_Redis__SERIALIZER_PHP ||
               number == CONSTANT_Redis__SERIALIZER_JSON;
    case CONSTANT_Redis__OPT_COMPRESSION: return number >= 0 && number <= CONSTANT_Redis__COMPRESSION_LZ4;
    case CONSTANT_RedisCluster__OPT_SLAVE_FAILOVER:
        return number >= 0 && number <= CONSTANT_RedisCluster__FAILOVER_DISTRIBUTE_SLAVES;
    case CONSTANT_Redis__OPT_SCAN: return number >= 0 && number <= CONSTANT_Redis__SCAN_NOPREFIX;
    case CONSTANT_Redis__OPT_BACKOFF_ALGORITHM:
        return number >= 0 && number <= CONSTANT_Redis__BACKOFF_ALGORITHM_CONSTANT;
    default: return number >= 0;
    }
}

static void set_prefix(Client *client, OWNED String *prefix) {
    string_release(client->prefix);
    client->prefix = prefix->length ? string_retain(prefix) : NULL;
    string_release(prefix);
}

static bool set_option(Client *client, int64_t option, int64_t number) {
    if (!is_allowed(option, number)) return false;
    if (number_option(client, option))
        *number_option(client, option) = number;
    else if (switch_option(client, option))
        *switch_option(client, option) = number;
    else if (option != CONSTANT_Redis__OPT_SCAN)
        return false;
    else if (number <= CONSTANT_Redis__SCAN_RETRY)
        client->retries_scans = number == CONSTANT_Redis__SCAN_RETRY;
    else
        client->prefixes_scans = number == CONSTANT_Redis__SCAN_PREFIX;
    return true;
}

Value php_Redis__setOption(Object *self, Value option, Value value) {
    Client *client = redis_client_connected(self);
    if (!client) return VALUE_FALSE;
    int64_t which = value_to_int(option);
    if (which == CONSTANT_Redis__OPT_PREFIX)
        set_prefix(client, value_to_string(value));
    else if (which == CONSTANT_Redis__OPT_READ_TIMEOUT)
        client->link.address.read_timeout = value_to_float(value);
    else if (!set_option(client, which, value_to_int(value)))
        return VALUE_FALSE;
    redis_link_tune(&client->link);
    return VALUE_TRUE;
}
