// rt/ext/pgsql/query.c: sending queries, with or without waiting for their results.
#include <limits.h>

#include "rt/ext/pgsql/link.h"

typedef enum CommandKind { COMMAND_QUERY, COMMAND_QUERY_WITH_VALUES, COMMAND_PREPARE, COMMAND_EXECUTE } CommandKind;

typedef struct Command {
    CommandKind kind;
    const String *name, *sql;
    const Array *parameters;  // may be NULL
    int count;
    const char **values;
    Array *texts;  // owns those that had to be converted; may be NULL
} Command;

static bool convert_parameters(Command *command) {
    if (!command->parameters) return true;
    command->values = heap_allocate((array_count(command->parameters) + 1) * sizeof(char *));
    command->texts = array_new(array_count(command->parameters));
    ARRAY_FOR_EACH(entry, command->parameters) {
        String *text = entry.value.tag == TAG_NULL ? NULL : value_to_string(entry.value);
        if (text) array_append(command->texts, value_string(text));
        command->values[command->count++] = text ? text->bytes : NULL;
        if (has_thrown()) return false;
    }
    return true;
}

static void release_parameters(Command *command) {
    heap_free((void *)command->values);
    array_release(command->texts);
}

// Waiting.

static PGresult *execute(PGconn *server, const Command *command) {
    switch (command->kind) {
    case COMMAND_QUERY: return PQexec(server, command->sql->bytes);
    case COMMAND_QUERY_WITH_VALUES:
        return PQexecParams(server, command->sql->bytes, command->count, NULL, command->values, NULL, NULL, 0);
    case COMMAND_PREPARE: return PQprepare(server, command->name->bytes, command->sql->bytes, 0, NULL);
    default: return PQexecPrepared(server, command->name->bytes, command->count, command->values, NULL, NULL, 0);
    }
}

static bool reconnects(const Link *link) {
    if (!link->is_persistent || !ini_bool(INI_PGSQL_AUTO_RESET_PERSISTENT) || PQstatus(link->server) == CONNECTION_OK)
        return false;
    PQreset(link->server);
    return true;
}

static Value run_converted(Link *link, const Command *command) {
    if (PQsetnonblocking(link->server, false)) {
        builtin_notice("Cannot set connection to blocking mode");
        return VALUE_FALSE;
    }
    if (postgres_drain(link->server))
        builtin_notice("Found results on this connection. Use pg_get_result() to get these results first");
    PGresult *rows = execute(link->server, command);
    if (reconnects(link)) {
        PQclear(rows);
        rows = execute(link->server, command);
    }
    Value result = postgres_succeeded(rows) ? result_new(link, rows) : VALUE_FALSE;
    if (result.tag == TAG_FALSE) PQclear(rows);
    link_log_notices(link);
    if (result.tag == TAG_FALSE) link_warn(link, "Query failed: ");
    return result;
}

static Value run(uint32_t full_count, Command command) {
    HELD Link *link = link_if_given(full_count);
    Value result = link && convert_parameters(&command) ? run_converted(link, &command) : VALUE_FALSE;
    release_parameters(&command);
    return result;
}

// The index of the first argument after the connection, if `last` was given, or else of the first of all.
static uint32_t first_of(Value last) { return last.tag != TAG_UNDEFINED; }

Value php_pg_query(UNUSED Value connection, Value query) {
    return run(2, (Command){COMMAND_QUERY, .sql = string_argument(first_of(query))});
}

Value php_pg_query_params(UNUSED Value connection, UNUSED Value query, Value params) {
    const String *sql = string_argument(first_of(params));
    return run(3, (Command){COMMAND_QUERY_WITH_VALUES, .sql = sql, .parameters = array_argument(first_of(params) + 1)});
}

Value php_pg_prepare(UNUSED Value connection, UNUSED String *statement_name, Value query) {
    const String *name = string_argument(first_of(query));
    return run(3, (Command){COMMAND_PREPARE, name, .sql = string_argument(first_of(query) + 1)});
}

Value php_pg_execute(UNUSED Value connection, UNUSED Value statement_name, Value params) {
    const String *name = string_argument(first_of(params));
    return run(3, (Command){COMMAND_EXECUTE, name, .parameters = array_argument(first_of(params) + 1)});
}

Value php_pg_close_stmt(Object *connection, String *statement_name) {
    if (!statement_name->length) throw_argument_error(CLASS(ValueError), 2, "must not be empty");
    HELD Link *link = link_of(connection);
    PGresult *rows = link ? PQclosePrepared(link->server, statement_name->bytes) : NULL;
    if (PQresultStatus(rows) == PGRES_COMMAND_OK) return result_new(link, rows);
    PQclear(rows);
    return VALUE_FALSE;
}

// Not waiting.

static bool dispatch(PGconn *server, const Command *command) {
    switch (command->kind) {
    case COMMAND_QUERY: return PQsendQuery(server, command->sql->bytes);
    case COMMAND_QUERY_WITH_VALUES:
        return PQsendQueryParams(server, command->sql->bytes, command->count, NULL, command->values, NULL, NULL, 0);
    case COMMAND_PREPARE: return PQsendPrepare(server, command->name->bytes, command->sql->bytes, 0, NULL);
    default: return PQsendQueryPrepared(server, command->name->bytes, command->count, command->values, NULL, NULL, 0);
    }
}

// Zero if some is still to be sent.
static Value flush(PGconn *server) {
    int status = PQflush(server);
    return status > 0 ? value_int(0) : value_bool(status == 0);
}

static Value send_command(Object *connection, Command command) {
    HELD Link *link = link_of(connection);
    if (!link) return VALUE_NULL;
    if (postgres_drain(link->server))
        builtin_notice("There are results on this connection. Call pg_get_result() until it returns FALSE");
    bool is_sent = convert_parameters(&command) &&
                   (dispatch(link->server, &command) || (reconnects(link) && dispatch(link->server, &command)));
    release_parameters(&command);
    return is_sent ? flush(link->server) : VALUE_FALSE;
}

Value php_pg_send_query(Object *connection, String *query) {
    return send_command(connection, (Command){COMMAND_QUERY, .sql = query});
}

Value php_pg_send_query_params(Object *connection, String *query, Array *params) {
    return send_command(connection, (Command){COMMAND_QUERY_WITH_VALUES, .sql = query, .parameters = params});
}

Value php_pg_send_prepare(Object *connection, String *statement_name, String *query) {
    return send_command(connection, (Command){COMMAND_PREPARE, statement_name, .sql = query});
}

Value php_pg_send_execute(Object *connection, String *statement_name, Array *params) {
    return send_command(connection, (Command){COMMAND_EXECUTE, statement_name, .parameters = params});
}

Value php_pg_get_result(Object *connection) {
    HELD Link *link = link_of(connection);
    PGresult *rows = link ? PQgetResult(link->server) : NULL;
    if (!rows) return VALUE_FALSE;
    Value result = result_new(link, rows);
    link_log_notices(link);
    return result;
}

Value php_pg_flush(Object *connection) {
    HELD Link *link = link_of(connection);
    return link ? flush(link->server) : VALUE_NULL;
}

bool php_pg_consume_input(Object *connection) {
    HELD Link *link = link_of(connection);
    return link && PQconsumeInput(link->server);
}

bool php_pg_connection_busy(Object *connection) {
    HELD Link *link = link_of(connection);
    if (link) PQconsumeInput(link->server);
    return link && PQisBusy(link->server);
}

bool php_pg_cancel_query(Object *connection) {
    HELD Link *link = link_of(connection);
    if (!link) return false;
    char problem[256] = "";
    PGcancel *cancel = PQgetCancel(link->server);
    bool is_asked = PQcancel(cancel, problem, sizeof problem);
    PQfreeCancel(cancel);
    if (!is_asked) builtin_warning("cannot cancel the query: %s", problem);
    postgres_drain(link->server);
    return is_asked;
}

bool php_pg_set_chunked_rows_size(Object *connection, int64_t size) {
    if (size < 1 || size > INT_MAX) throw_argument_error(CLASS(ValueError), 2, "must be between 1 and %d", INT_MAX);
    HELD Link *link = link_of(connection);
    return link && PQsetChunkedRowsMode(link->server, (int)size);
}
