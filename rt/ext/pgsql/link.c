// rt/ext/pgsql/link.c: opening, finding and closing connections.
#include "rt/ext/pgsql/link.h"

#include <inttypes.h>
#include <stdlib.h>

#include "rt/core/request/persistent.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/platform/descriptor.h"

// What may outlast the request.
typedef struct Session {
    PGconn *server;
    FILE *trace;  // may be NULL
} Session;

typedef struct Links {
    Object *last_opened;  // owned
    Array *by_key;        // the Connections that may be found again, which are not counted
    Link *listener;       // whose call is under way, and so gets the notices
    int64_t open_count;   // of those that are not persistent
} Links;

static PER_REQUEST Links links;

#define LINK_OF(object) (*NATIVE(Link *, object))

// Sessions.

static void stop_tracing(Session *session) {
    PQuntrace(session->server);
    if (session->trace) fclose(session->trace);
    session->trace = NULL;
}

static void close_session(void *data) {
    Session *session = data;
    PQfinish(session->server);
    if (session->trace) fclose(session->trace);
    free(session);
}

static void rest_session(void *session) {
    postgres_rest(((Session *)session)->server);
    stop_tracing(session);
}

static bool is_session_alive(void *data) {
    PGconn *server = ((Session *)data)->server;
    if (ini_bool(INI_PGSQL_AUTO_RESET_PERSISTENT)) PQclear(PQexec(server, "SELECT 1"));
    return postgres_is_alive(server);
}

static const PersistentKind session_kind = {is_session_alive, rest_session, close_session, .is_exclusive = false};

static bool is_within(Setting limit, int64_t count, const char *kind) {
    if (ini_int(limit) == -1 || count < ini_int(limit)) return true;
    builtin_warning("Cannot create new link. Too many open %slinks (%" PRId64 ")", kind, count);
    return false;
}

static Session *open_session(const String *settings, bool is_persistent, bool waits) {
    PersistentCounts counts = persistent_counts(&session_kind);
    int64_t persistent_count = (int64_t)(counts.busy + counts.idle);
    if (!is_within(INI_PGSQL_MAX_LINKS, links.open_count + persistent_count, "") ||
        (is_persistent && !is_within(INI_PGSQL_MAX_PERSISTENT, persistent_count, "persistent ")))
        return NULL;
    PGconn *server = postgres_connect(settings->bytes, waits);
    Session *session = PQstatus(server) == CONNECTION_BAD ? NULL : malloc(sizeof *session);
    if (session) {
        *session = (Session){.server = server};
        return session;
    }
    String *problem = postgres_message(PQerrorMessage(server));
    PQfinish(server);
    builtin_warning("Unable to connect to PostgreSQL server: %s", problem->bytes);
    string_release(problem);
    return NULL;
}

// As in PHP, it stays taken until the request ends, and so does its transaction.
static Session *take_persistent_session(const String *settings, const String *key) {
    Persistent *entry = persistent_take(&session_kind, key);
    Session *session = entry ? persistent_link(entry) : open_session(settings, true, true);
    if (entry) PQclear(PQexec(session->server, "RESET ALL"));
    if (!entry && session) persistent_add(&session_kind, key, session);
    return session;
}

// Links.

Link *link_retain(Link *link) {
    if (link) link->refs++;
    return link;
}

void link_release(Link *link) {
    if (!link || --link->refs) return;
    if (links.listener == link) links.listener = NULL;
    array_release(link->notices);
    array_release(link->type_names);
    heap_free(link);
}

static void close_link(Link *link) {
    if (!link->server) return;
    if (link->key) array_remove(links.by_key, key_name(link->key));
    string_release(link->key);
    if (!link->is_persistent) {
        // What was sent and not waited for is still to be done.
        if (PQtransactionStatus(link->server) == PQTRANS_ACTIVE) postgres_drain(link->server);
        close_session(link->session);
        links.open_count--;
        collector_note_closed();
    }
    link->server = NULL;
}

static void destroy_connection(Object *object) {
    if (!LINK_OF(object)) return;
    close_link(LINK_OF(object));
    link_release(LINK_OF(object));
}

const ObjectHandlers handlers_PgSql_Connection = {
    NATIVE_SIZE(Link *), .destroy = destroy_connection, .compare = compare_never, .holds_outside_memory = true,
    .refuses_new = "Cannot directly construct PgSql\\Connection, use pg_connect() or pg_pconnect() instead"};

int compare_never(UNUSED Value left, UNUSED Value right) { return UNCOMPARABLE; }

static void keep_notice(UNUSED void *context, const char *message) {
    if (links.listener && !ini_bool(INI_PGSQL_IGNORE_NOTICE))
        array_append(array_separate(&links.listener->notices), value_string(postgres_message(message)));
}

// Not from within libpq, where an error handler could close the connection.
void link_log_notices(Link *link) {
    while (link->logged_count < array_count(link->notices)) {
        const Value *notice = array_find_int(link->notices, link->logged_count++);
        if (ini_bool(INI_PGSQL_LOG_NOTICE)) builtin_notice("%s", notice->string->bytes);
    }
}

bool link_warn(const Link *link, const char *prefix) {
    String *message = postgres_message(PQerrorMessage(link->server));
    builtin_warning("%s%s", prefix, message->bytes);
    string_release(message);
    return false;
}

static Object *connection_new(Session *session, bool is_persistent) {
    Object *object = object_new(CLASS(PgSql_Connection));
    LINK_OF(object) = heap_allocate(sizeof(Link));
    *LINK_OF(object) =
        (Link){1, session->server, session, is_persistent, .notices = array_empty(), .type_names = array_empty()};
    PQsetNoticeProcessor(session->server, keep_notice, NULL);
    if (is_persistent) return object;
    links.open_count++;
    collector_note_opened();
    return object;
}

static void set_last_opened(OWNED Object *connection) {
    Object *former = links.last_opened;
    links.last_opened = connection;
    object_release(former);
}

static Object *find_or_open(const String *settings, int64_t flags, String *key) {
    Object *connection = table_find(links.by_key, key);
    if (connection && !(flags & CONSTANT_PGSQL_CONNECT_FORCE_NEW)) return object_retain(connection);
    Session *session = open_session(settings, false, !(flags & CONSTANT_PGSQL_CONNECT_ASYNC));
    if (!session) return NULL;
    if (connection) {
        string_release(LINK_OF(connection)->key);
        LINK_OF(connection)->key = NULL;
    }
    connection = connection_new(session, false);
    LINK_OF(connection)->key = string_retain(key);
    table_set(&links.by_key, key, connection);
    return connection;
}

static Value open_connection(const String *settings, int64_t flags, bool is_persistent) {
    String *key = string_format("%" PRId64 " %s", flags & ~CONSTANT_PGSQL_CONNECT_FORCE_NEW, settings->bytes);
    bool is_pooled = is_persistent && !(flags & CONSTANT_PGSQL_CONNECT_FORCE_NEW);
    Session *session = is_pooled ? take_persistent_session(settings, key) : NULL;
    Object *connection = !is_pooled ? find_or_open(settings, flags, key)
                         : session  ? connection_new(session, true)
                                    : NULL;
    string_release(key);
    if (!connection) return VALUE_FALSE;
    set_last_opened(object_retain(connection));
    return value_object(connection);
}

Value php_pg_connect(String *connection_string, int64_t flags) {
    return open_connection(connection_string, flags, false);
}

Value php_pg_pconnect(String *connection_string, int64_t flags) {
    return open_connection(connection_string, flags, ini_bool(INI_PGSQL_ALLOW_PERSISTENT));
}

void php_pg_close(Object *connection) {
    HELD Link *link = link_of(connection);
    if (!link) return;
    close_link(link);
    if (links.last_opened && LINK_OF(links.last_opened) == link) set_last_opened(NULL);
}

// Arguments.

static Link *use(Link *link) {
    if (link->server) return links.listener = link_retain(link);
    throw_error(CLASS(Error), "PostgreSQL connection has already been closed");
    return NULL;
}

Link *link_default(void) {
    builtin_deprecated("Automatic fetching of PostgreSQL connection is deprecated");
    return links.last_opened && !has_thrown() ? use(LINK_OF(links.last_opened)) : NULL;
}

Link *link_of(Object *connection) {
    request_note_outside();
    if (has_thrown()) return NULL;
    Link *link = connection ? use(LINK_OF(connection)) : link_default();
    if (!link && !has_thrown()) throw_error(CLASS(Error), "No PostgreSQL connection opened yet");
    return link;
}

Link *link_if_given(uint32_t full_count) {
    if (builtin_argument_count() < full_count) return link_of(NULL);
    Value first = request.frame->arguments[0];
    if (value_is_instance(first, CLASS(PgSql_Connection))) return link_of(first.object);
    if (!has_thrown())
        throw_argument_error(CLASS(TypeError), 1, "must be of type PgSql\\Connection, %s given", value_name(first));
    return NULL;
}

static Value coerced(uint32_t index, uint32_t mask) {
    bool fits = !has_thrown() && builtin_coerce(request.frame, index, &(Type){.mask = mask});
    return fits ? request.frame->arguments[index] : VALUE_NULL;
}

String *string_argument(uint32_t index) {
    Value value = request.frame->arguments[index];
    return (value.tag == TAG_STRING ? value : coerced(index, TYPE_STRING)).string;
}

Array *array_argument(uint32_t index) {
    Value value = request.frame->arguments[index];
    return (value.tag == TAG_ARRAY ? value : coerced(index, TYPE_ARRAY)).array;
}

int64_t int_argument(uint32_t index) { return coerced(index, TYPE_INT).integer; }

// Tracing.

bool php_pg_trace(String *filename, String *mode, Object *connection, int64_t trace_mode) {
    HELD Link *link = link_of(connection);
    if (!link) return false;
    Stream *stream = stream_open(filename, mode->length ? mode->bytes : "w", OPEN_REPORTING_ERRORS, NULL);
    if (stream && trace_mode > 0 && !(trace_mode & (PQTRACE_SUPPRESS_TIMESTAMPS | PQTRACE_REGRESS_MODE)))
        throw_argument_error(CLASS(ValueError), 4,
                             "must be PGSQL_TRACE_SUPPRESS_TIMESTAMPS and/or PGSQL_TRACE_REGRESS_MODE");
    int descriptor = stream && !has_thrown() ? stream_descriptor(stream, DESCRIPTOR_FOR_IO, false) : -1;
    FILE *trace = descriptor >= 0 && link->server ? platform_appending_stream(descriptor) : NULL;
    if (trace) {
        stop_tracing(link->session);
        PQtrace(link->server, link->session->trace = trace);
        PQsetTraceFlags(link->server, (int)trace_mode);
    }
    stream_close(stream);
    return trace;
}

void php_pg_untrace(Object *connection) {
    HELD Link *link = link_of(connection);
    if (link) stop_tracing(link->session);
}
