// rt/ext/pgsql/connection.c: a connection's state and settings.
#include "rt/ext/pgsql/link.h"
#include "rt/ext/standard/stream/stream.h"

Value compute_PGSQL_LIBPQ_VERSION(void) { return value_string(postgres_client_version()); }
Value compute_PGSQL_LIBPQ_VERSION_STR(void) { return compute_PGSQL_LIBPQ_VERSION(); }

static String *text_about(Object *connection, char *(*ask)(const PGconn *server)) {
    HELD Link *link = link_of(connection);
    const char *text = link ? ask(link->server) : NULL;
    return string_from_c(text ? text : "");
}

String *php_pg_dbname(Object *connection) { return text_about(connection, PQdb); }
String *php_pg_host(Object *connection) { return text_about(connection, PQhost); }
String *php_pg_options(Object *connection) { return text_about(connection, PQoptions); }
String *php_pg_port(Object *connection) { return text_about(connection, PQport); }
String *php_pg_tty(Object *connection) { return text_about(connection, PQtty); }

String *php_pg_last_error(Object *connection) {
    HELD Link *link = link_of(connection);
    return link ? postgres_message(PQerrorMessage(link->server)) : NULL;
}

int64_t php_pg_connect_poll(Object *connection) {
    HELD Link *link = link_of(connection);
    return link ? PQconnectPoll(link->server) : 0;
}

int64_t php_pg_connection_status(Object *connection) {
    HELD Link *link = link_of(connection);
    return link ? PQstatus(link->server) : 0;
}

int64_t php_pg_transaction_status(Object *connection) {
    HELD Link *link = link_of(connection);
    return link ? PQtransactionStatus(link->server) : 0;
}

int64_t php_pg_get_pid(Object *connection) {
    HELD Link *link = link_of(connection);
    return link ? PQbackendPID(link->server) : 0;
}

static Value text_or_null(const char *text) { return text ? value_from_c(text) : VALUE_NULL; }

Array *php_pg_version(Object *connection) {
    static const char *const parameters[] = {
        "server_encoding", "client_encoding", "is_superuser",      "session_authorization",       "DateStyle",
        "IntervalStyle",   "TimeZone",        "integer_datetimes", "standard_conforming_strings", "application_name"};
    HELD Link *link = link_of(connection);
    if (!link) return NULL;
    Array *facts = array_new_hashed(3 + LENGTH_OF(parameters));
    array_set_c(facts, "client", value_string(postgres_client_version()));
    array_set_c(facts, "protocol", value_int(PQprotocolVersion(link->server)));
    array_set_c(facts, "server", text_or_null(PQparameterStatus(link->server, "server_version")));
    for (size_t i = 0; i < LENGTH_OF(parameters); i++)
        array_set_c(facts, parameters[i], text_or_null(PQparameterStatus(link->server, parameters[i])));
    return facts;
}

static Value show(PGconn *server, const char *command) {
    PGresult *result = PQexec(server, command);
    Value value = text_or_null(PQntuples(result) ? PQgetvalue(result, 0, 0) : NULL);
    PQclear(result);
    return value;
}

Array *php_pg_jit(Object *connection) {
    HELD Link *link = link_of(connection);
    if (!link) return NULL;
    Array *facts = array_new_hashed(2);
    array_set_c(facts, "jit_provider", show(link->server, "SHOW jit_provider"));
    array_set_c(facts, "jit", show(link->server, "SHOW jit"));
    return facts;
}

Value php_pg_parameter_status(UNUSED Value connection, Value name) {
    const String *wanted = string_argument(name.tag != TAG_UNDEFINED);
    HELD Link *link = link_if_given(2);
    const char *value = link ? PQparameterStatus(link->server, wanted->bytes) : NULL;
    return value ? value_from_c(value) : VALUE_FALSE;
}

bool php_pg_ping(Object *connection) {
    HELD Link *link = link_of(connection);
    if (!link) return false;
    PQclear(PQexec(link->server, "SELECT 1"));
    if (PQstatus(link->server) != CONNECTION_OK) PQreset(link->server);
    return PQstatus(link->server) == CONNECTION_OK;
}

bool php_pg_connection_reset(Object *connection) {
    HELD Link *link = link_of(connection);
    if (link) PQreset(link->server);
    return link && PQstatus(link->server) != CONNECTION_BAD;
}

Value php_pg_last_notice(Object *connection, int64_t mode) {
    HELD Link *link = link_of(connection);
    if (!link) return VALUE_NULL;
    uint32_t count = array_count(link->notices);
    switch (mode) {
    case CONSTANT_PGSQL_NOTICE_LAST:
        return count ? value_retain(*array_find_int(link->notices, count - 1)) : value_string(string_empty());
    case CONSTANT_PGSQL_NOTICE_ALL: return value_array(array_retain(link->notices));
    case CONSTANT_PGSQL_NOTICE_CLEAR:
        array_release(link->notices);
        link->notices = array_empty();
        link->logged_count = 0;
        return VALUE_TRUE;
    default:
        throw_argument_error(CLASS(ValueError), 2,
                             "must be one of PGSQL_NOTICE_LAST, PGSQL_NOTICE_ALL, or PGSQL_NOTICE_CLEAR");
        return VALUE_NULL;
    }
}

Value php_pg_get_notify(Object *connection, int64_t mode) {
    HELD Link *link = link_of(connection);
    if (!link || !is_fetch_mode(mode, 2)) return VALUE_NULL;
    return postgres_next_notification(link->server, mode & CONSTANT_PGSQL_NUM, mode & CONSTANT_PGSQL_ASSOC, false);
}

Value php_pg_set_error_verbosity(UNUSED Value connection, Value verbosity) {
    int64_t wanted = int_argument(verbosity.tag != TAG_UNDEFINED);
    HELD Link *link = link_if_given(2);
    return link && wanted & (PQERRORS_DEFAULT | PQERRORS_VERBOSE)
               ? value_int(PQsetErrorVerbosity(link->server, (PGVerbosity)wanted))
               : VALUE_FALSE;
}

int64_t php_pg_set_error_context_visibility(Object *connection, int64_t visibility) {
    HELD Link *link = link_of(connection);
    if (!link) return 0;
    if ((uint64_t)visibility <= PQSHOW_CONTEXT_ALWAYS)
        return PQsetErrorContextVisibility(link->server, (PGContextVisibility)visibility);
    throw_argument_error(
        CLASS(ValueError), 2,
        "must be one of PGSQL_SHOW_CONTEXT_NEVER, PGSQL_SHOW_CONTEXT_ERRORS or PGSQL_SHOW_CONTEXT_ALWAYS");
    return 0;
}

int64_t php_pg_set_client_encoding(UNUSED Value connection, Value encoding) {
    const String *name = string_argument(encoding.tag != TAG_UNDEFINED);
    HELD Link *link = link_if_given(2);
    return link ? PQsetClientEncoding(link->server, name->bytes) : 0;
}

String *php_pg_client_encoding(Object *connection) {
    HELD Link *link = link_of(connection);
    return link ? string_from_c(pg_encoding_to_char(PQclientEncoding(link->server))) : NULL;
}

bool php_pg_change_password(Object *connection, String *user, String *password) {
    if (!user->length || !password->length)
        throw_argument_error(CLASS(ValueError), user->length ? 3 : 2, "must not be empty");
    HELD Link *link = link_of(connection);
    PGresult *result = link ? PQchangePassword(link->server, user->bytes, password->bytes) : NULL;
    bool is_changed = PQresultStatus(result) == PGRES_COMMAND_OK;
    PQclear(result);
    return is_changed;
}

// The socket, as a stream that can only be waited for.

typedef struct SocketView {
    Stream stream;
    Link *link;
} SocketView;

static PGconn *server_behind(Stream *stream) { return ((SocketView *)stream)->link->server; }
static ssize_t refuse_read(UNUSED Stream *stream, UNUSED char *bytes, UNUSED size_t size) { return -1; }
static ssize_t refuse_write(UNUSED Stream *stream, UNUSED const char *bytes, UNUSED size_t size) { return -1; }
static void close_view(Stream *stream) { link_release(((SocketView *)stream)->link); }
static int descriptor_of_view(Stream *stream, UNUSED DescriptorUse use, UNUSED bool is_quiet) {
    return PQsocket(server_behind(stream));
}

// As in PHP, asking for blocking mode makes the connection stop blocking, and the reverse.
static OptionResult set_view_option(Stream *stream, StreamOption option, int64_t value, UNUSED int64_t detail) {
    if (option != OPTION_BLOCKING) return OPTION_FAILED;
    return PQsetnonblocking(server_behind(stream), value != 0) ? OPTION_FAILED : OPTION_DONE;
}

Value php_pg_socket(Object *connection) {
    static const StreamKind kind = {"PostgreSQL link",
                                    refuse_read,
                                    refuse_write,
                                    .close = close_view,
                                    .descriptor = descriptor_of_view,
                                    .set_option = set_view_option};
    Link *link = link_of(connection);
    if (!link) return VALUE_NULL;
    SocketView *view = stream_allocate(sizeof *view, &kind, "r");
    view->link = link;
    return stream_to_value(&view->stream);
}

int64_t php_pg_socket_poll(Value socket, int64_t read, int64_t write, int64_t timeout) {
    Stream *stream = stream_argument(socket, 1);
    int descriptor = stream ? stream_descriptor(stream, DESCRIPTOR_FOR_SELECT, true) : -1;
    if (stream && descriptor < 0) throw_argument_error(CLASS(TypeError), 1, "invalid resource socket");
    return descriptor < 0 ? 0 : PQsocketPoll(descriptor, read != 0, write != 0, timeout);
}
