// rt/ext/redis/link.c: connecting, the pool of persistent sockets, and commands on the wire.
#include "rt/ext/redis/link.h"

#include <hiredis/read.h>
#include <inttypes.h>
#include <stdlib.h>

#include "redis_stubs.h"
#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/socket.h"
#include "rt/ext/standard/text.h"
#include "rt/platform/clock.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/random.h"
#include "standard_stubs.h"

Array *redis_command_of(String *const *words) {
    Array *command = array_new(0);
    for (; *words; words++) array_append(command, value_string(string_retain(*words)));
    return command;
}

static Value part_of(const Array *credentials, const char *name, int64_t index) {
    const Value *part = array_find_c(credentials, name);
    if (!part) part = array_find_int(credentials, index);
    return part ? value_deref(*part) : VALUE_NULL;
}

Array *redis_login_from(Value credentials) {
    Value user = VALUE_NULL, password = credentials;
    if (credentials.tag == TAG_ARRAY) {
        bool has_user = array_count(credentials.array) > 1;
        if (has_user) user = part_of(credentials.array, "user", 0);
        password = part_of(credentials.array, "pass", has_user);
    }
    if (password.tag <= TAG_FALSE) return NULL;
    Array *login = REDIS_COMMAND(LITERAL("AUTH"));
    value_retain(password);
    if (user.tag > TAG_FALSE) array_append(login, value_string(value_to_string(user)));
    array_append(login, value_string(value_to_string(password)));
    value_release(password);
    return login;
}

// The pool. A stream lives in the request's heap, so the pool keeps the descriptor, and lends out copies of it.

typedef struct Parked {
    int descriptor;  // -1 once it has come back unfit
    bool is_fit, has_selected;
} Parked;

static bool is_quiet(void *link) {
    const Parked *parked = link;
    return parked->descriptor >= 0 && descriptor_await(parked->descriptor, READY_TO_READ, 0) == 0;
}

static void close_unless_fit(void *link) {
    Parked *parked = link;
    if (parked->is_fit || parked->descriptor < 0) return;
    platform_close(parked->descriptor);
    parked->descriptor = -1;
}

static void close_parked(void *link) {
    ((Parked *)link)->is_fit = false;
    close_unless_fit(link);
    free(link);
}

static const PersistentKind pool = {is_quiet, close_unless_fit, close_parked, .is_exclusive = true};

static String *pool_key(const RedisAddress *address) {
    Buffer key = {0};
    buffer_add_int(&key, address->port);
    String *parts[] = {address->host, address->persistent_id, address->login ? redis_word(address->login, 1) : NULL,
                       address->login ? redis_word(address->login, 2) : NULL};
    for (size_t i = 0; i < LENGTH_OF(parts); i++) {
        buffer_add_format(&key, " %zu:", parts[i] ? parts[i]->length : 0);
        if (parts[i]) buffer_add_string(&key, parts[i]);
    }
    return buffer_finish(&key);
}

static Stream *take_from_pool(RedisLink *link, const String *key) {
    Persistent *entry = persistent_take(&pool, key);
    if (!entry) return NULL;
    Parked *parked = persistent_link(entry);
    parked->is_fit = false;
    link->entry = entry;
    link->has_selected = parked->has_selected;
    int copy = platform_duplicate_privately(parked->descriptor, 0);
    if (copy >= 0) return stream_from_socket(copy);
    redis_link_drop(link);
    return NULL;
}

static void add_to_pool(RedisLink *link, const String *key, const SocketStream *socket) {
    if (socket->is_encrypted) return;  // its keys are the stream's
    Parked *parked = malloc(sizeof *parked);
    if (!parked) fatal_error("Out of memory");
    *parked = (Parked){.descriptor = platform_duplicate_privately(socket->descriptor, 0)};
    link->entry = persistent_add(&pool, key, parked);
}

// Closing.

static void let_go(RedisLink *link, bool is_fit) {
    RedisLink old = *link;
    *link = (RedisLink){old.address, old.backoff, old.keeps_alive, .has_failed = old.has_failed};
    if (old.reader) redisReaderFree(old.reader);
    if (old.entry) {
        Parked *parked = persistent_link(old.entry);
        *parked = (Parked){parked->descriptor, is_fit, old.has_selected};
        if (!is_fit) persistent_retire(old.entry);
        persistent_give_back(old.entry);
    }
    value_release(old.socket);
}

void redis_link_drop(RedisLink *link) { let_go(link, false); }

static bool is_in_step(const RedisLink *link) { return !link->owed_count && link->reader->pos == link->reader->len; }

void redis_link_clear(RedisLink *link) {
    let_go(link,
           link->reader && is_in_step(link) && !link->is_in_multi && !link->is_watching && !link->is_unfit_for_pool);
    string_release(link->address.host);
    string_release(link->address.persistent_id);
    array_release(link->address.login);
    Array *tls_options = link->address.tls_options;
    *link = (RedisLink){0};
    array_release(tls_options);
}

void redis_link_abandon(RedisLink *link) {
    link->entry = NULL;
    redis_link_clear(link);
}

static bool fail(RedisLink *link, OWNED String *message) {
    redis_link_drop(link);
    throw_error(CLASS(RedisException), "%s", message->bytes);
    string_release(message);
    return false;
}

static bool is_local(const RedisAddress *address) { return address->host->bytes[0] == '/' && address->port < 1; }

static bool fail_naming_server(RedisLink *link, const char *before, const char *after) {
    const RedisAddress *address = &link->address;
    const char *host = address->host ? address->host->bytes : "";
    return fail(link, address->port < 1 ? string_format("%s %s%s", before, host, after)
                                        : string_format("%s %s:%" PRId64 "%s", before, host, address->port, after));
}

// The wire.

static void note_effects(RedisLink *link, const String *verb) {
    bool ends_multi = link->is_in_multi && (string_is_caseless(verb, "EXEC") || string_is_caseless(verb, "DISCARD"));
    if (ends_multi || (!link->is_in_multi && string_is_caseless(verb, "UNWATCH")))
        link->is_in_multi = link->is_watching = false;
    link->is_in_multi |= string_is_caseless(verb, "MULTI");
    link->is_watching |= string_is_caseless(verb, "WATCH");
    link->has_selected |= string_is_caseless(verb, "SELECT");
    link->is_unfit_for_pool |=
        words_include_caseless("SUBSCRIBE PSUBSCRIBE SSUBSCRIBE MONITOR HELLO RESET", verb->bytes, verb->length);
}

static void add_header(Buffer *wire, char mark, size_t number) {
    buffer_add_byte(wire, mark);
    buffer_add_int(wire, (int64_t)number);
    buffer_add_c(wire, "\r\n");
}

bool redis_link_send(RedisLink *link, const Array *commands) {
    Buffer wire = {0};
    link->owed_count += array_count(commands);
    ARRAY_FOR_EACH(command, commands) {
        note_effects(link, redis_word(command.value.array, 0));
        add_header(&wire, '*', array_count(command.value.array));
        ARRAY_FOR_EACH(word, command.value.array) {
            add_header(&wire, '$', word.value.string->length);
            buffer_add_string(&wire, word.value.string);
            buffer_add_c(&wire, "\r\n");
        }
    }
    Value socket = value_retain(link->socket);  // an error handler may drop the link's
    bool is_sent =
        stream_of(socket) && stream_write(stream_of(socket), buffer_bytes(&wire), wire.length) == (ssize_t)wire.length;
    value_release(socket);
    buffer_discard(&wire);
    return is_sent || fail(link, string_from_c("Connection lost"));
}

static bool read_more(RedisLink *link) {
    char bytes[1 << 14];
    Value socket = value_retain(link->socket);
    ssize_t count = stream_of(socket) ? stream_read(stream_of(socket), bytes, sizeof bytes) : -1;
    value_release(socket);
    return count > 0 && link->reader && redisReaderFeed(link->reader, bytes, (size_t)count) == REDIS_OK;
}

Reply *redis_link_receive(RedisLink *link) {
    void *reply = NULL;
    do {
        if (link->reader && redisReaderGetReply(link->reader, &reply) != REDIS_OK)
            return fail(link, string_from_c(link->reader->errstr)), NULL;
    } while (!reply && read_more(link));
    if (!reply) return fail_naming_server(link, "read error on connection to", ""), NULL;
    link->owed_count -= link->owed_count > 0;
    return reply;
}

bool redis_link_send_one(RedisLink *link, Array *command) {
    Array *commands = array_new(1);
    array_append(commands, value_array(array_retain(command)));
    bool is_sent = redis_link_send(link, commands);
    array_release(commands);
    return is_sent;
}

Reply *redis_link_exchange(RedisLink *link, Array *command) {
    return redis_link_send_one(link, command) ? redis_link_receive(link) : NULL;
}

// Opening.

static double or_default(double timeout) { return timeout ? timeout : (double)ini_int(INI_DEFAULT_SOCKET_TIMEOUT); }

void redis_link_tune(RedisLink *link) {
    if (!stream_of(link->socket)) return;
    SocketStream *socket = socket_of(stream_of(link->socket));
    socket->timeout = or_default(link->address.read_timeout);
    socket->stream.is_unbuffered = true;
    if (link->keeps_alive || link->entry)
        platform_socket_switch(socket->descriptor, SOCKET_KEEPS_ALIVE, link->keeps_alive);
}

static String *url_of(const RedisAddress *address) {
    const char *whole = address->host->bytes, *mark = strstr(whole, "://"), *host = mark ? mark + strlen("://") : whole;
    if (is_local(address)) return string_format("unix://%s", whole);
    if (*host == '/') return string_retain(address->host);
    bool needs_brackets = *host != '[' && strchr(host, ':') != strrchr(host, ':');
    return string_format(needs_brackets ? "%s%.*s[%s]:%" PRId64 : "%s%.*s%s:%" PRId64,
                         !mark && address->tls_options ? "tls://" : "", (int)(host - whole), whole, host,
                         address->port);
}

static Stream *dial(const RedisAddress *address) {
    Value context = address->tls_options ? php_stream_context_create(NULL, NULL) : VALUE_NULL;
    ARRAY_FOR_EACH(option, address->tls_options ? address->tls_options : &empty_array) {
        if (option.key.string) context_set_option(context.resource, LITERAL("ssl"), option.key.string, option.value);
    }
    Endpoint endpoint = {ROLE_CONNECT, or_default(address->timeout),
                         .context = context.tag == TAG_RESOURCE ? context.resource : NULL};
    String *url = url_of(address);
    Class *outer = warnings_throw_as(CLASS(RedisException));  // so no error handler meets a link that is half open
    Stream *stream = endpoint_open(&endpoint, url);
    warnings_throw_as(outer);
    if (stream)
        platform_socket_switch(socket_of(stream)->descriptor, SOCKET_SENDS_AT_ONCE, true);
    else if (!has_thrown())
        throw_error(CLASS(RedisException), "%s", endpoint.problem ? endpoint.problem->bytes : "Connection failed");
    string_release(endpoint.problem);
    string_release(url);
    value_release(context);
    return stream;
}

static bool insist_on(RedisLink *link, OWNED Array *command) {
    Reply *reply = redis_link_exchange(link, command);
    bool is_done = reply && (reply->kind != REPLY_ERROR || fail(link, string_retain(reply->text)));
    redis_reply_free(reply);
    array_release(command);
    return is_done;
}

static bool select_database(RedisLink *link) {
    if (!link->address.database && !link->has_selected) return true;
    String *number = string_from_int(link->address.database);
    bool is_selected = insist_on(link, REDIS_COMMAND(LITERAL("SELECT"), number));
    string_release(number);
    link->has_selected = is_selected && link->address.database;
    return is_selected;
}

bool redis_link_open(RedisLink *link) {
    redis_link_drop(link);
    String *key = link->address.persists ? pool_key(&link->address) : NULL;
    Stream *pooled = key ? take_from_pool(link, key) : NULL, *stream = pooled ? pooled : dial(&link->address);
    if (key && stream && !pooled) add_to_pool(link, key, socket_of(stream));
    string_release(key);
    if (!stream) return false;
    link->socket = stream_to_value(stream);
    link->reader = redis_reader_new();
    redis_link_tune(link);
    return (!link->address.login || insist_on(link, array_retain(link->address.login))) && select_database(link) &&
           (!link->address.is_replica || insist_on(link, REDIS_COMMAND(LITERAL("READONLY"))));
}

static double random_between(double low, double high) {
    uint32_t bits = 0;
    platform_random_bytes(&bits, sizeof bits);
    return low + (high - low) * bits / UINT32_MAX;
}

// In milliseconds.
static double next_delay(const Backoff *backoff, int64_t attempt, double previous) {
    enum { MOST_DOUBLINGS = 10 };
    double base = (double)backoff->base, cap = (double)backoff->cap;
    double doubled = base * (1 << (attempt < MOST_DOUBLINGS ? attempt : MOST_DOUBLINGS)), delay;
    if (doubled > cap) doubled = cap;
    switch (backoff->algorithm) {
    case CONSTANT_Redis__BACKOFF_ALGORITHM_CONSTANT: delay = base; break;
    case CONSTANT_Redis__BACKOFF_ALGORITHM_UNIFORM: delay = random_between(0, base); break;
    case CONSTANT_Redis__BACKOFF_ALGORITHM_EXPONENTIAL: delay = doubled; break;
    case CONSTANT_Redis__BACKOFF_ALGORITHM_FULL_JITTER: delay = random_between(0, doubled); break;
    case CONSTANT_Redis__BACKOFF_ALGORITHM_EQUAL_JITTER: delay = random_between(doubled / 2, doubled); break;
    case CONSTANT_Redis__BACKOFF_ALGORITHM_DECORRELATED_JITTER: delay = random_between(base, 3 * previous); break;
    default: delay = attempt ? base : random_between(0, base);
    }
    return delay < cap ? delay : cap;
}

static bool reconnect(RedisLink *link) {
    double delay = 0;
    for (int64_t attempt = 0; attempt < link->backoff.most_retries; attempt++) {
        delay = next_delay(&link->backoff, attempt, delay);
        int64_t milliseconds = float_to_int_saturating(delay);
        if (milliseconds > 0) platform_sleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000});
        if (redis_link_open(link)) return true;
        object_release(exception_take());
    }
    link->has_failed = true;
    return fail(link, string_from_c("Connection lost"));
}

bool redis_link_prepare(RedisLink *link) {
    if (!link->address.host) return fail(link, string_from_c("Redis server went away"));
    if (link->has_failed) return fail_naming_server(link, "Redis server", " went away");
    Stream *stream = stream_of(link->socket);
    if (stream && is_in_step(link) && stream_set_option(stream, OPTION_IS_ALIVE, 0, 0) == OPTION_DONE) return true;
    if (link->is_in_multi || link->is_watching)
        return fail(link, string_from_c("Connection lost and socket is in MULTI/watching mode"));
    if (stream) return reconnect(link);
    if (redis_link_open(link)) return true;
    return fail_naming_server(link, "Redis server", " went away");
}
