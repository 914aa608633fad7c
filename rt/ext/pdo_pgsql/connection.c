// rt/ext/pdo_pgsql/connection.c: connecting, transactions and attributes.
#include <inttypes.h>
#include <stdlib.h>

#include "rt/ext/pdo_pgsql/pdo_pgsql.h"

// Errors and notices.

static bool fail_as(PdoError *error, const char *state, const PGconn *server, const PGresult *result) {
    String *message = postgres_message(PQerrorMessage(server));
    pdo_fail(error, state, PQresultStatus(result), message->bytes);
    string_release(message);
    return false;
}

bool pgsql_fail(PdoError *error, const PgsqlLink *link, const PGresult *result) {
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    return fail_as(error, state && strlen(state) < sizeof error->state ? state : "HY000", link->server, result);
}

bool pgsql_check(PdoError *error, const PgsqlLink *link, PGresult *result) {
    bool is_fine = postgres_succeeded(result) || pgsql_fail(error, link, result);
    PQclear(result);
    return is_fine;
}

static void keep_notice(void *context, const char *message) {
    PgsqlLink *link = context;
    if (!link->notice_callback.function) return;
    if (!link->notices) link->notices = array_new(1);
    array_append(link->notices, value_from_c(message));
}

void pgsql_deliver_notices(PgsqlLink *link) {
    Array *notices = link->notices;
    if (LIKELY(!notices)) return;
    link->notices = NULL;
    Callable callback = callable_copy(&link->notice_callback);
    ARRAY_FOR_EACH(notice, notices)
        if (callback.function && !has_thrown()) value_release(callable_call(&callback, 1, &notice.value));
    callable_release(&callback);
    array_release(notices);
}

// Links.

static String *settings_for(const PdoLogin *login) {
    enum { DEFAULT_TIMEOUT = 30 };
    Buffer settings = {0};
    for (const char *at = login->source; *at; at++) buffer_add_byte(&settings, *at == ';' ? ' ' : *at);
    if (login->user && !strstr(login->source, "user=")) postgres_add_setting(&settings, "user", login->user->bytes);
    if (login->password && !strstr(login->source, "password="))
        postgres_add_setting(&settings, "password", login->password->bytes);
    buffer_add_format(&settings, " connect_timeout=%" PRId64,
                      pdo_option_int(login->options, PDO(ATTR_TIMEOUT), DEFAULT_TIMEOUT));
    return buffer_finish(&settings);
}

static void *connect_link(PdoConnection *connection, const PdoLogin *login) {
    String *settings = settings_for(login);
    PGconn *server = postgres_connect(settings->bytes, true);
    string_release(settings);
    PgsqlLink *link = PQstatus(server) == CONNECTION_OK ? malloc(sizeof *link) : NULL;
    if (link) {
        *link = (PgsqlLink){.server = server};
        PQsetNoticeProcessor(server, keep_notice, link);
        return link;
    }
    fail_as(&connection->error, "08006", server, NULL);
    PQfinish(server);
    return NULL;
}

static void forget_request(PgsqlLink *link) {
    Callable callback = link->notice_callback;
    array_release(link->notices);
    link->notice_callback = (Callable){0};
    link->notices = NULL;
    link->streaming = NULL;
    link->lobs = NULL;
    callable_release(&callback);
}

static bool is_alive(void *link) { return postgres_is_alive(((PgsqlLink *)link)->server); }

static void rest(void *data) {
    PgsqlLink *link = data;
    postgres_rest(link->server);
    PQsetNoticeProcessor(link->server, keep_notice, link);
    forget_request(link);
}

static void close_link(void *link) {
    PQfinish(((PgsqlLink *)link)->server);
    forget_request(link);
    free(link);
}

static void visit(void *link, Visitor *visitor) { visit_value(visitor, ((PgsqlLink *)link)->notice_callback.holder); }

// Commands.

static bool is_in_transaction(PdoConnection *connection) {
    PgsqlLink *link = connection->link;
    return PQtransactionStatus(link->server) > PQTRANS_IDLE;
}

static int64_t run(PdoConnection *connection, String *sql) {
    PgsqlLink *link = connection->link;
    PGresult *result = PQexec(pgsql_server(link), sql->bytes);
    ExecStatusType status = PQresultStatus(result);
    int64_t count = status == PGRES_COMMAND_OK ? postgres_affected_rows(result) : status == PGRES_TUPLES_OK ? 0 : -1;
    if (count < 0) pgsql_fail(&connection->error, link, result);
    PQclear(result);
    if (!is_in_transaction(connection)) pgsql_close_lobs(link);
    pgsql_deliver_notices(link);
    return count;
}

static bool begin(PdoConnection *connection) { return run(connection, LITERAL("BEGIN")) >= 0; }
static bool commit(PdoConnection *connection) { return run(connection, LITERAL("COMMIT")) >= 0; }
static bool roll_back(PdoConnection *connection) { return run(connection, LITERAL("ROLLBACK")) >= 0; }

static String *quote(PdoConnection *connection, String *text, int64_t type) {
    PgsqlLink *link = connection->link;
    String *escaped =
        ((type & ~PDO_TYPE_FLAGS) == PDO(PARAM_LOB) ? postgres_escape_bytes : postgres_escape_text)(link->server, text);
    String *quoted = escaped ? string_format("'%s'", escaped->bytes) : NULL;

    string_release(escaped);
    return quoted;
}

static String *last_insert_id(PdoConnection *connection, String *name) {
    PgsqlLink *link = connection->link;
    PGresult *result = name ? PQexecParams(pgsql_server(link), "SELECT CURRVAL($1)", 1, NULL,
                                           (const char *[]){name->bytes}, NULL, NULL, 0)
                            : PQexec(pgsql_server(link), "SELECT LASTVAL()");
    String *id = PQntuples(result) ? string_from_c(PQgetvalue(result, 0, 0)) : NULL;
    pgsql_check(&connection->error, link, result);
    return id;
}

// Attributes.

static bool set_attribute(PdoConnection *connection, int64_t attribute, Value value) {
    PgsqlLink *link = connection->link;
    bool prefetches;
    switch (attribute) {
    case PDO(ATTR_EMULATE_PREPARES): return pdo_attribute_bool(value, &link->emulates);
    case PGSQL(ATTR_DISABLE_PREPARES): return pdo_attribute_bool(value, &link->skips_preparing);
    case PDO(ATTR_PREFETCH):
        if (!pdo_attribute_bool(value, &prefetches)) return false;
        link->streams_rows = !prefetches;
        return true;
    default: return false;
    }
}

static const char *parameter(const PGconn *server, const char *name) {
    const char *value = PQparameterStatus(server, name);
    return value ? value : "";
}

static Value get_attribute(PdoConnection *connection, int64_t attribute) {
    const PgsqlLink *link = connection->link;
    const PGconn *server = link->server;
    switch (attribute) {
    case PDO(ATTR_EMULATE_PREPARES): return value_bool(link->emulates);
    case PGSQL(ATTR_DISABLE_PREPARES): return value_bool(link->skips_preparing);
    case PDO(ATTR_CLIENT_VERSION): return value_string(postgres_client_version());
    case PDO(ATTR_SERVER_VERSION): return value_from_c(parameter(server, "server_version"));
    case PDO(ATTR_CONNECTION_STATUS):
        return value_from_c(PQstatus(server) == CONNECTION_OK ? "Connection OK; waiting to send." : "Bad connection.");
    case PDO(ATTR_SERVER_INFO):
        return value_string(
            string_format("PID: %d; Client Encoding: %s; Is Superuser: %s; Session Authorization: %s; Date Style: %s",
                          PQbackendPID(server), parameter(server, "client_encoding"), parameter(server, "is_superuser"),
                          parameter(server, "session_authorization"), parameter(server, "DateStyle")));
    default: return VALUE_UNDEFINED;
    }
}

// Finding placeholders.

static PdoDialect dialect(PdoConnection *connection) {
    const PgsqlLink *link = connection->link;
    return strcmp(parameter(link->server, "standard_conforming_strings"), "off") == 0 ? DIALECT_PGSQL_BACKSLASHES
                                                                                      : DIALECT_PGSQL;
}

// No byte of a longer character looks like ASCII in an encoding that a server may have.
static size_t character_length(PdoConnection *connection, const char *start, const char *end) {
    int encoding = PQclientEncoding(((PgsqlLink *)connection->link)->server);
    ptrdiff_t length = encoding < 0 || pg_valid_server_encoding_id(encoding) ? 1 : PQmblenBounded(start, encoding);
    return (size_t)(length < end - start ? length : end - start);
}

static const PdoLegacyMethod legacy_methods[] = {
    {"pgsqlCopyFromArray", "copyFromArray"},
    {"pgsqlCopyFromFile", "copyFromFile"},
    {"pgsqlCopyToArray", "copyToArray"},
    {"pgsqlCopyToFile", "copyToFile"},
    {"pgsqlLOBCreate", "lobCreate"},
    {"pgsqlLOBOpen", "lobOpen"},
    {"pgsqlLOBUnlink", "lobUnlink"},
    {"pgsqlGetNotify", "getNotify"},
    {"pgsqlGetPid", "getPid"},
    {0},
};

static const PdoDriver driver = {
    .class = &class_Pdo_Pgsql,
    .legacy_methods = legacy_methods,
    .link_kind = {.is_alive = is_alive, .rest = rest, .close = close_link},
    .connect = connect_link,
    .visit = visit,
    .run = run,
    .quote = quote,
    .last_insert_id = last_insert_id,
    .begin = begin,
    .commit = commit,
    .roll_back = roll_back,
    .is_in_transaction = is_in_transaction,
    .set_attribute = set_attribute,
    .get_attribute = get_attribute,
    .dialect = dialect,
    .character_length = character_length,
    .false_literal = "'f'",
    .true_literal = "'t'",
    .prepare = pgsql_prepare,
    .close_statement = pgsql_close_statement,
    .accept_parameter = pgsql_accept_parameter,
    .execute = pgsql_execute,
    .row_count = pgsql_row_count,
    .fetch = pgsql_fetch,
    .describe_column = pgsql_describe_column,
    .column_value = pgsql_column_value,
    .column_meta = pgsql_column_meta,
    .close_cursor = pgsql_close_cursor,
    .get_statement_attribute = pgsql_statement_attribute,
};

const Offer offers_pdo_pgsql[] = {{PDO_DRIVER_OFFER, "pgsql", &driver}, {0}};
