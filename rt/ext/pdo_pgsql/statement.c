// rt/ext/pdo_pgsql/statement.c: running statements and reading their rows.
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "rt/ext/pdo_pgsql/pdo_pgsql.h"

enum {
    OID_BOOL = 16,
    OID_BYTEA = 17,
    OID_INT8 = 20,
    OID_INT2 = 21,
    OID_INT4 = 23,
    OID_OID = 26,
    OID_FLOAT4 = 700,
    OID_FLOAT8 = 701
};

typedef enum Manner {
    MANNER_PREPARED,
    MANNER_UNNAMED,  // the text and the values are sent together
    MANNER_EMULATED,
    MANNER_SCROLLING,  // emulated, in a cursor on the server
} Manner;

typedef struct PgsqlCursor {
    Manner manner;
    char name[sizeof "pdo_stmt_00000000"];
    bool is_on_server;  // under that name
    bool streams_rows;
    PGresult *rows;  // may be NULL
    int row;         // in those; -1 before the first
    int row_count;
    int64_t affected_count;
} PgsqlCursor;

static PgsqlLink *link_of(const PdoStatement *statement) { return statement->connection->link; }

PGconn *pgsql_server(PgsqlLink *link) {
    if (UNLIKELY(link->streaming)) postgres_drain(link->server);
    link->streaming = NULL;
    return link->server;
}

static void set_rows(PgsqlCursor *cursor, OWNED PGresult *rows) {
    PQclear(cursor->rows);
    cursor->rows = rows;
    cursor->row = -1;
    cursor->row_count = PQntuples(rows);
}

static PGresult *command(PgsqlLink *link, OWNED String *sql) {
    PGresult *result = PQexec(pgsql_server(link), sql->bytes);
    string_release(sql);
    return result;
}

bool pgsql_prepare(PdoStatement *statement, const Array *options) {
    PgsqlLink *link = link_of(statement);
    Manner manner = pdo_option_int(options, PDO(ATTR_CURSOR), PDO(CURSOR_FWDONLY)) == PDO(CURSOR_SCROLL)
                        ? MANNER_SCROLLING
                    : pdo_option_int(options, PDO(ATTR_EMULATE_PREPARES), link->emulates)          ? MANNER_EMULATED
                    : pdo_option_int(options, PGSQL(ATTR_DISABLE_PREPARES), link->skips_preparing) ? MANNER_UNNAMED
                                                                                                   : MANNER_PREPARED;
    PgsqlCursor *cursor = statement->cursor = heap_allocate(sizeof *cursor);
    *cursor = (PgsqlCursor){manner, .row = -1};
    cursor->streams_rows =
        manner != MANNER_SCROLLING && !pdo_option_int(options, PDO(ATTR_PREFETCH), !link->streams_rows);
    if (manner == MANNER_PREPARED || manner == MANNER_SCROLLING)
        snprintf(cursor->name, sizeof cursor->name, "pdo_%s_%08x", manner == MANNER_PREPARED ? "stmt" : "crsr",
                 ++link->name_count);
    return pdo_use_placeholders(statement, manner >= MANNER_EMULATED ? PLACEHOLDERS_EMULATED : PLACEHOLDERS_NUMBERED);
}

// A CLOSE of a cursor that a rollback has taken would spoil the next transaction, so the server is asked first.
static void close_on_server(PgsqlLink *link, PgsqlCursor *cursor) {
    if (!cursor->is_on_server) return;
    cursor->is_on_server = false;
    if (cursor->manner == MANNER_PREPARED) {
        PQclear(PQclosePrepared(pgsql_server(link), cursor->name));
        return;
    }
    PGresult *found = command(link, string_format("SELECT FROM pg_cursors WHERE name = '%s'", cursor->name));
    if (PQntuples(found)) PQclear(command(link, string_format("CLOSE %s", cursor->name)));
    PQclear(found);
}

bool pgsql_close_cursor(PdoStatement *statement) {
    if (link_of(statement)->streaming == statement->cursor) pgsql_server(link_of(statement));
    return true;
}

void pgsql_close_statement(PdoStatement *statement) {
    PgsqlCursor *cursor = statement->cursor;
    pgsql_close_cursor(statement);
    // Closing would cut short another statement's rows; the server forgets this one when the session ends.
    if (!link_of(statement)->streaming) close_on_server(link_of(statement), cursor);
    PQclear(cursor->rows);
    heap_free(cursor);
}

// Parameters.

bool pgsql_accept_parameter(PdoStatement *statement, PdoBinding *parameter) {
    const Array *names = statement->placeholder_names;
    if (statement->placeholders == PLACEHOLDERS_EMULATED) {
        // debugDumpParams() shows that PHP binds a truth as text.
        if (parameter->type == PDO(PARAM_BOOL) && parameter->value.tag != TAG_REFERENCE &&
            parameter->value.tag != TAG_NULL) {
            value_replace(&parameter->value, value_string(string_of_byte(value_to_bool(parameter->value) ? 't' : 'f')));
            parameter->type = PDO(PARAM_STR);
        }
        return true;
    }
    if (parameter->position >= 0 && (!names || parameter->position < array_count(names))) return true;
    pdo_fail(&statement->error, "HY093", 0, parameter->name ? parameter->name->bytes : "parameter was not defined");
    return false;
}

// As libpq takes them.
typedef struct Values {
    int count;
    const char **texts;
    int *lengths, *formats;
    Oid *types;
    Array *strings;  // owns the texts
} Values;

static bool set_value(Values *values, PdoStatement *statement, const PdoBinding *binding) {
    int64_t type = pdo_binding_type(binding), index = binding->position;
    Value value = value_deref(binding->value);
    if (type == PDO(PARAM_NULL) || index < 0 || index >= values->count) return true;
    Oid lob = type == PDO(PARAM_LOB) ? pgsql_lob_in(value) : InvalidOid;
    String *text = lob                    ? string_from_int(lob)
                   : value_is_bool(value) ? string_of_byte(value.tag == TAG_TRUE ? 't' : 'f')
                                          : pdo_binding_text(statement, binding);
    if (!text) return false;
    array_append(values->strings, value_string(text));
    values->texts[index] = text->bytes;
    values->lengths[index] = text->length < INT32_MAX ? (int)text->length : INT32_MAX;  // which the server refuses
    values->formats[index] = type == PDO(PARAM_LOB) && !lob;
    values->types[index] = lob ? OID_OID : InvalidOid;
    return true;
}

static bool gather_values(Values *values, PdoStatement *statement, const Array *parameters) {
    size_t count = array_count(parameters);
    const char **block = heap_allocate_zeroed((count + 1) * (sizeof(char *) + 2 * sizeof(int) + sizeof(Oid)));
    int *lengths = (int *)(block + count);
    *values = (Values){(int)count, block, lengths, lengths + count, (Oid *)(lengths + 2 * count), array_new(count)};
    ARRAY_FOR_EACH(entry, parameters)
        if (!set_value(values, statement, pdo_binding_of(entry.value))) return false;
    return true;
}

// Executing.

static bool prepare_on_server(PdoStatement *statement, const Values *values) {
    PgsqlLink *link = link_of(statement);
    PgsqlCursor *cursor = statement->cursor;
    PGresult *result =
        PQprepare(pgsql_server(link), cursor->name, statement->sent_query->bytes, values->count, values->types);
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    // Behind a pooler, an earlier client may have left one of this name.
    if (state && strcmp(state, "42P05") == 0) {
        PQclear(result);
        PQclear(PQclosePrepared(link->server, cursor->name));
        result = PQprepare(link->server, cursor->name, statement->sent_query->bytes, values->count, values->types);
    }
    return cursor->is_on_server = pgsql_check(&statement->error, link, result);
}

static bool declare_cursor(PdoStatement *statement) {
    PgsqlLink *link = link_of(statement);
    PgsqlCursor *cursor = statement->cursor;
    close_on_server(link, cursor);
    String *sql =
        string_format("DECLARE %s SCROLL CURSOR WITH HOLD FOR %s", cursor->name, statement->sent_query->bytes);
    return cursor->is_on_server = pgsql_check(&statement->error, link, command(link, sql));
}

static PGresult *query(PdoStatement *statement, const Values *values) {
    PgsqlLink *link = link_of(statement);
    const PgsqlCursor *cursor = statement->cursor;
    const char *sql = statement->sent_query->bytes;
    switch (cursor->manner) {
    case MANNER_PREPARED:
        return PQexecPrepared(pgsql_server(link), cursor->name, values->count, values->texts, values->lengths,
                              values->formats, 0);
    case MANNER_UNNAMED:
        return PQexecParams(pgsql_server(link), sql, values->count, values->types, values->texts, values->lengths,
                            values->formats, 0);
    case MANNER_EMULATED: return PQexec(pgsql_server(link), sql);
    default: return command(link, string_format("FETCH FORWARD 0 FROM %s", cursor->name));
    }
}

// The next row, or else the outcome, after which the connection is idle.
static PGresult *next_streamed(PgsqlLink *link) {
    PGresult *result = PQgetResult(link->server);
    if (PQresultStatus(result) != PGRES_SINGLE_TUPLE) pgsql_server(link);
    return result;
}

static PGresult *begin_streaming(PdoStatement *statement, const Values *values) {
    PgsqlLink *link = link_of(statement);
    PgsqlCursor *cursor = statement->cursor;
    PGconn *server = pgsql_server(link);
    const char *sql = statement->sent_query->bytes;
    bool is_sent =
        cursor->manner == MANNER_PREPARED  ? PQsendQueryPrepared(server, cursor->name, values->count, values->texts,
                                                                 values->lengths, values->formats, 0)
        : cursor->manner == MANNER_UNNAMED ? PQsendQueryParams(server, sql, values->count, values->types, values->texts,
                                                               values->lengths, values->formats, 0)
                                           : PQsendQuery(server, sql);
    if (!is_sent) return NULL;
    PQsetSingleRowMode(server);
    link->streaming = cursor;
    return next_streamed(link);
}

// Keeps the result if it has rows or is a success.
static bool take_rows(PdoStatement *statement, OWNED PGresult *result) {
    ExecStatusType status = PQresultStatus(result);
    bool is_fine = status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK || status == PGRES_SINGLE_TUPLE ||
                   pgsql_fail(&statement->error, link_of(statement), result);
    if (!is_fine) PQclear(result);
    set_rows(statement->cursor, is_fine ? result : NULL);
    return is_fine;
}

static bool run(PdoStatement *statement, const Values *values) {
    PgsqlCursor *cursor = statement->cursor;
    set_rows(cursor, NULL);
    if (cursor->manner == MANNER_SCROLLING && !declare_cursor(statement)) return false;
    if (cursor->manner == MANNER_PREPARED && !cursor->is_on_server && !prepare_on_server(statement, values))
        return false;
    if (!take_rows(statement, (cursor->streams_rows ? begin_streaming : query)(statement, values))) return false;
    cursor->affected_count =
        PQresultStatus(cursor->rows) == PGRES_COMMAND_OK ? postgres_affected_rows(cursor->rows) : cursor->row_count;
    pdo_set_column_count(statement, (uint32_t)PQnfields(cursor->rows));
    return true;
}

bool pgsql_execute(PdoStatement *statement, const Array *parameters) {
    PgsqlLink *link = link_of(statement);
    Values values;
    bool is_done = gather_values(&values, statement, parameters) && run(statement, &values);
    heap_free((void *)values.texts);
    array_release(values.strings);
    if (link->lobs && PQtransactionStatus(link->server) == PQTRANS_IDLE) pgsql_close_lobs(link);
    pgsql_deliver_notices(link);
    return is_done;
}

int64_t pgsql_row_count(PdoStatement *statement) { return ((PgsqlCursor *)statement->cursor)->affected_count; }

// Rows.

static String *fetch_command(const PgsqlCursor *cursor, int64_t orientation, int64_t offset) {
    switch (orientation) {
    case PDO(FETCH_ORI_NEXT): return string_format("FETCH NEXT FROM %s", cursor->name);
    case PDO(FETCH_ORI_PRIOR): return string_format("FETCH BACKWARD FROM %s", cursor->name);
    case PDO(FETCH_ORI_FIRST): return string_format("FETCH FIRST FROM %s", cursor->name);
    case PDO(FETCH_ORI_LAST): return string_format("FETCH LAST FROM %s", cursor->name);
    case PDO(FETCH_ORI_ABS): return string_format("FETCH ABSOLUTE %" PRId64 " FROM %s", offset, cursor->name);
    case PDO(FETCH_ORI_REL): return string_format("FETCH RELATIVE %" PRId64 " FROM %s", offset, cursor->name);
    default: return NULL;
    }
}

bool pgsql_fetch(PdoStatement *statement, int64_t orientation, int64_t offset) {
    PgsqlLink *link = link_of(statement);
    PgsqlCursor *cursor = statement->cursor;
    if (cursor->manner == MANNER_SCROLLING) {
        String *sql = fetch_command(cursor, orientation, offset);
        if (!sql || !take_rows(statement, command(link, sql))) return false;
    } else if (link->streaming == cursor && cursor->row + 1 >= cursor->row_count &&
               !take_rows(statement, next_streamed(link))) {
        return false;
    }
    if (cursor->row + 1 >= cursor->row_count) return false;
    cursor->row++;
    return true;
}

PdoColumn pgsql_describe_column(PdoStatement *statement, uint32_t index) {
    const PGresult *rows = ((PgsqlCursor *)statement->cursor)->rows;
    const char *name = PQfname(rows, (int)index);
    return (PdoColumn){string_from_c(name ? name : ""), PQfsize(rows, (int)index), PQfmod(rows, (int)index)};
}

static Value read_bytes(const char *text, int64_t type) {
    String *bytes = postgres_unescape_bytes(text);
    if (!bytes || type == PDO(PARAM_STR)) return value_string_or_null(bytes);
    Value stream = pdo_stream_of(bytes);
    string_release(bytes);
    return stream;
}

static double read_real(const char *text) {
    return *text == 'N'                     ? NAN
           : *text == 'I'                   ? INFINITY
           : strcmp(text, "-Infinity") == 0 ? -INFINITY
                                            : parse_float(text, NULL);
}

Value pgsql_column_value(PdoStatement *statement, uint32_t index, int64_t type) {
    const PgsqlCursor *cursor = statement->cursor;
    int field = (int)index;
    if (cursor->row < 0 || PQgetisnull(cursor->rows, cursor->row, field)) return VALUE_NULL;
    const char *text = PQgetvalue(cursor->rows, cursor->row, field);
    switch (PQftype(cursor->rows, field)) {
    case OID_BOOL: return value_bool(*text == 't');
    case OID_INT2:
    case OID_INT4:
    case OID_INT8: return value_int(strtoll(text, NULL, 10));
    case OID_FLOAT4:
    case OID_FLOAT8: return value_float(read_real(text));
    case OID_BYTEA: return read_bytes(text, type);
    case OID_OID: {
        Oid oid = (Oid)strtoul(text, NULL, 10);
        if (type != PDO(PARAM_LOB)) return value_int(oid);
        Value stream = pgsql_open_lob(statement->connection, oid, "rb");
        return stream.tag == TAG_RESOURCE ? stream : VALUE_NULL;
    }
    default: return value_from_bytes(text, (size_t)PQgetlength(cursor->rows, cursor->row, field));
    }
}

static int64_t pdo_type_of(Oid type) {
    switch (type) {
    case OID_BOOL: return PDO(PARAM_BOOL);
    case OID_INT2:
    case OID_INT4:
    case OID_INT8: return PDO(PARAM_INT);
    case OID_OID:
    case OID_BYTEA: return PDO(PARAM_LOB);
    default: return PDO(PARAM_STR);
    }
}

bool pgsql_column_meta(PdoStatement *statement, int64_t index, Array *meta) {
    const PGresult *rows = ((PgsqlCursor *)statement->cursor)->rows;
    if (index >= PQnfields(rows)) return false;
    // While rows are still coming, a query would drop them.
    PGconn *server = link_of(statement)->streaming ? NULL : link_of(statement)->server;
    Oid type = PQftype(rows, (int)index), table = PQftable(rows, (int)index);
    String *table_name = postgres_table_name(server, table), *type_name = postgres_type_name(server, type);
    array_set_c(meta, "pgsql:oid", value_int(type));
    array_set_c(meta, "pgsql:table_oid", value_int(table));
    if (table_name) array_set_c(meta, "table", value_string(table_name));
    if (type_name) array_set_c(meta, "native_type", value_string(type_name));
    array_set_c(meta, "pdo_type", value_int(pdo_type_of(type)));
    return true;
}

Value pgsql_statement_attribute(PdoStatement *statement, int64_t attribute) {
    if (attribute != PGSQL(ATTR_RESULT_MEMORY_SIZE)) return VALUE_UNDEFINED;
    if (statement->is_executed) return value_int((int64_t)PQresultMemorySize(((PgsqlCursor *)statement->cursor)->rows));
    String *message = string_format("statement '%s' has not been executed yet", statement->query->bytes);
    pdo_fail(&statement->error, "HY000", 0, message->bytes);
    string_release(message);
    return VALUE_NULL;
}
