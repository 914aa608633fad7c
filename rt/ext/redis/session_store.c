// rt/ext/redis/session_store.c: session.save_handler = redis.
//
// The path lists servers, as "tcp://one:6379?weight=2&prefix=app:, unix:///run/redis.sock?database=1", and a session's
// id chooses among them. Its lock is a second key, which holds a secret of whoever took it.
#include "rt/ext/redis/session_store.h"

#include "base/byte_order.h"
#include "rt/ext/redis/client.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/standard/url.h"
#include "rt/platform/random.h"
#include "standard_stubs.h"

typedef struct Server {
    RedisLink link;
    String *prefix;
    uint32_t weight;
} Server;

typedef struct Store {
    Server *servers;
    size_t count;
    Server *lock_server;  // NULL unless a lock is held
    String *lock_key, *lock_secret;
} Store;

static void forget_servers(Store *store, void (*clear)(RedisLink *link)) {
    for (size_t i = 0; i < store->count; i++) {
        clear(&store->servers[i].link);
        string_release(store->servers[i].prefix);
    }
    heap_free(store->servers);
    string_release(store->lock_key);
    string_release(store->lock_secret);
    *store = (Store){0};
}

static void abandon(void *store) { forget_servers(store, redis_link_abandon); }

static Store *the_store(void) {
    static StateKey key = {.size = sizeof(Store), .finish = abandon};
    return request_state(&key);
}

// The path.

static Value parameter(const Array *parameters, const char *name, Value otherwise) {
    const Value *found = array_find_c(parameters, name);
    return found ? *found : otherwise;
}

// In a URL, a switch can only be text.
static Array *tls_options_from(const Array *given) {
    Array *options = array_new_hashed(0);
    ARRAY_FOR_EACH(option, given) {
        bool is_off = option.value.tag == TAG_STRING && string_is_caseless(option.value.string, "false");
        array_set(options, option.key, is_off ? VALUE_FALSE : value_retain(option.value));
    }
    return options;
}

static void configure(Server *server, const Array *parameters) {
    RedisAddress *address = &server->link.address;
    Value id = parameter(parameters, "persistent_id", VALUE_NULL), tls = parameter(parameters, "stream", VALUE_NULL);
    Value persistent = parameter(parameters, "persistent", VALUE_NULL);
    int64_t weight = value_to_int(parameter(parameters, "weight", value_int(1)));
    server->weight = weight > 0 && weight <= UINT16_MAX ? (uint32_t)weight : 0;
    server->prefix = value_to_string(parameter(parameters, "prefix", value_string(LITERAL("PHPREDIS_SESSION:"))));
    server->link.backoff = BACKOFF_AT_FIRST(value_to_int(parameter(parameters, "retry_interval", VALUE_NULL)));
    address->timeout = value_to_float(parameter(parameters, "timeout", VALUE_NULL));
    address->read_timeout = value_to_float(parameter(parameters, "read_timeout", VALUE_NULL));
    address->database = value_to_int(parameter(parameters, "database", VALUE_NULL));
    address->login = redis_login_from(parameter(parameters, "auth", VALUE_NULL));
    address->persists = persistent.tag == TAG_STRING && ini_parse_bool(persistent.string);
    address->persistent_id = id.tag == TAG_STRING ? string_retain(id.string) : NULL;
    address->tls_options = tls.tag == TAG_ARRAY ? tls_options_from(tls.array) : NULL;
}

static bool add_server(Store *store, const char *start, const char *end) {
    bool is_local = strncmp(start, "unix:", strlen("unix:")) == 0;
    String *text = is_local ? string_format("file%.*s", (int)(end - start - strlen("unix")), start + strlen("unix"))
                            : string_between(start, end);
    Url url;
    bool is_valid = url_parse(text, &url) && (url.host || url.path);
    if (is_valid) {
        store->servers = heap_resize(store->servers, (store->count + 1) * sizeof(Server));
        Server *server = &store->servers[store->count++];
        *server = (Server){0};
        RedisAddress *address = &server->link.address;
        address->host = url.host ? string_format("%s://%s", url.scheme ? url.scheme->bytes : "tcp", url.host->bytes)
                                 : string_retain(url.path);
        address->port = url.port > 0 ? url.port : address->host->bytes[0] == '/' ? -1 : REDIS_USUAL_PORT;
        Array *parameters = redis_parse_query(url.query);
        configure(server, parameters);
        array_release(parameters);
        is_valid = server->weight > 0;
    }
    url_release(&url);
    string_release(text);
    return is_valid;
}

static bool open_store(String *path, UNUSED String *session_name) {
    static const char separators[] = ", \t\r\n";
    Store *store = the_store();
    forget_servers(store, redis_link_clear);
    for (const char *at = path->bytes, *end; *(at += strspn(at, separators)); at = end) {
        if (add_server(store, at, end = at + strcspn(at, separators))) continue;
        builtin_warning("Failed to parse session.save_path (error at offset %td, url was '%.*s')", at - path->bytes,
                        (int)(end - at), at);
        forget_servers(store, redis_link_clear);
        break;
    }
    return store->count > 0;
}

// As phpredis chooses on a little-endian machine, so that both find the same sessions. NULL if the store is closed.
static Server *server_for(const String *id) {
    const Store *store = the_store();
    uint32_t total = 0;
    for (size_t i = 0; i < store->count; i++) total += store->servers[i].weight;
    if (!total) return NULL;
    uint32_t position = (uint32_t)load_little(id->bytes, id->length < sizeof position ? id->length : sizeof position);
    Server *server = &store->servers[store->count - 1];
    for (position %= total; position >= server->weight; server--) position -= server->weight;
    return server;
}

// Commands.

// As in phpredis, a server that cannot be reached makes the session fail with a warning.
static bool reach(Server *server) {
    if (has_thrown()) return false;
    if (redis_link_prepare(&server->link)) return true;
    object_release(exception_take());
    builtin_warning("Redis connection not available");
    return false;
}

// NULL after warning or throwing.
static Reply *ask(Server *server, OWNED Array *command) {
    Reply *reply = reach(server) ? redis_link_exchange(&server->link, command) : NULL;
    array_release(command);
    if (!reply || reply->kind != REPLY_ERROR) return reply;
    throw_error(CLASS(RedisException), "%s", reply->text->bytes);
    redis_reply_free(reply);
    return NULL;
}

// Whether the answer is OK, or a count that is not zero.
static bool is_yes(OWNED Reply *reply) {
    bool is_positive = reply && (reply->kind == REPLY_STATUS || reply->integer > 0);
    redis_reply_free(reply);
    return is_positive;
}

static int64_t lifetime(void) {
    enum { USUAL_LIFETIME = 1440 };
    int64_t seconds = ini_int(INI_SESSION_GC_MAXLIFETIME);
    return seconds <= 0 ? USUAL_LIFETIME : seconds < INT32_MAX ? seconds : INT32_MAX;
}

// Sends the verb, the session's key, its lifetime if `expires`, and any data.
static Reply *ask_about(String *id, String *verb, bool expires, String *data) {
    Server *server = server_for(id);
    if (!server) return NULL;
    Array *command = REDIS_COMMAND(verb);
    array_append(command, value_string(string_concat(server->prefix, id)));
    if (expires) array_append(command, value_string(string_from_int(lifetime())));
    if (data) array_append(command, value_string(string_retain(data)));
    return ask(server, command);
}

// Locks.

static bool holds_lock(const Store *store) {
    Reply *reply = store->lock_server ? ask(store->lock_server, REDIS_COMMAND(LITERAL("GET"), store->lock_key)) : NULL;
    bool is_ours = reply && string_equals(reply->text, store->lock_secret);
    redis_reply_free(reply);
    return is_ours;
}

static void unlock(Store *store) {
    String *script = LITERAL("return redis.call('get', KEYS[1]) == ARGV[1] and redis.call('del', KEYS[1]) or 0");
    Server *server = store->lock_server;
    store->lock_server = NULL;
    if (server &&
        !is_yes(
            ask(server, REDIS_COMMAND(LITERAL("EVAL"), script, LITERAL("1"), store->lock_key, store->lock_secret))) &&
        !has_thrown())
        builtin_warning("Failed to release session lock");
}

// It always expires, or a worker that was killed would shut its user out for good.
static bool try_lock(Store *store, Server *server) {
    int64_t seconds = ini_int(INI_REDIS_SESSION_LOCK_EXPIRE);
    if (seconds <= 0) seconds = ini_int(INI_MAX_EXECUTION_TIME);
    Array *command = REDIS_COMMAND(LITERAL("SET"), store->lock_key, store->lock_secret, LITERAL("NX"), LITERAL("EX"));
    array_append(command, value_string(string_from_int(seconds > 0 ? seconds : lifetime())));
    return is_yes(ask(server, command));
}

static void lock(Store *store, Server *server, String *id) {
    enum { SECRET_SIZE = 16 };
    String *key = string_append(string_concat(server->prefix, id), "_LOCK", strlen("_LOCK"));
    bool is_held = store->lock_server && string_equals(key, store->lock_key);
    if (!is_held) unlock(store);
    string_release(store->lock_key);
    store->lock_key = key;
    char random[SECRET_SIZE];
    if (is_held || !platform_random_bytes(random, sizeof random)) return;
    string_release(store->lock_secret);
    store->lock_secret = string_to_hex(random, sizeof random);
    int64_t retries = ini_int(INI_REDIS_SESSION_LOCK_RETRIES);
    while (!(is_held = try_lock(store, server)) && !has_thrown() && (retries < 0 || retries--)) {
        php_usleep(ini_int(INI_REDIS_SESSION_LOCK_WAIT_TIME));
        request_poll();
    }
    if (is_held)
        store->lock_server = server;
    else if (!has_thrown())
        builtin_notice("Acquire of session lock was not successful");
}

static bool may_write(void) {
    if (!ini_bool(INI_REDIS_SESSION_LOCKING_ENABLED) || holds_lock(the_store())) return true;
    if (the_store()->lock_server && !has_thrown()) builtin_warning("Failed to refresh session lock");
    return false;
}

// The store.

static bool close_store(void) {
    Object *pending = exception_take();
    unlock(the_store());
    forget_servers(the_store(), redis_link_clear);
    if (pending) throw_object(pending);
    return true;
}

static String *read_session(String *id) {
    if (!server_for(id) || !reach(server_for(id))) return NULL;
    if (ini_bool(INI_REDIS_SESSION_LOCKING_ENABLED)) lock(the_store(), server_for(id), id);
    Reply *reply = ask_about(id, LITERAL("GET"), false, NULL);
    String *data = reply ? string_retain(reply->text) : NULL;
    redis_reply_free(reply);
    return data;
}

static bool write_session(String *id, String *data) {
    return may_write() && is_yes(ask_about(id, LITERAL("SETEX"), true, data));
}

// A new session has no key yet.
static bool touch_session(String *id, String *data) {
    return is_yes(ask_about(id, LITERAL("EXPIRE"), true, NULL)) || write_session(id, data);
}

static bool destroy_session(String *id) {
    Reply *reply = ask_about(id, LITERAL("DEL"), false, NULL);
    bool is_answered = reply != NULL;
    redis_reply_free(reply);
    return is_answered;
}

static bool session_exists(String *id) { return is_yes(ask_about(id, LITERAL("EXISTS"), false, NULL)); }

// The server expires them.
static int64_t collect(UNUSED int64_t seconds) { return 0; }

const SessionStore redis_session_store = {"redis",         open_store,     close_store,
                                          read_session,    write_session,  touch_session,
                                          destroy_session, session_exists, .collect = collect};
