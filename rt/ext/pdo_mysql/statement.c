// rt/ext/pdo_mysql/statement.c: statements, which the server prepares or which are sent with their values in place.
#include "rt/ext/mysqlnd/statement.h"

#include <mariadb/mysqld_error.h>

#include "rt/ext/pdo_mysql/pdo_mysql.h"

typedef struct Cursor {
    MyConnection *server;
    MyStatement *prepared;  // NULL if it is emulated
    MyResult *query_rows;   // only if it is emulated
    int64_t row_count;
} Cursor;

static MyResult *rows_of(const PdoStatement *statement) {
    const Cursor *cursor = statement->cursor;
    return cursor->prepared ? cursor->prepared->result : cursor->query_rows;
}

static bool fail(PdoStatement *statement) {
    const Cursor *cursor = statement->cursor;
    return pdo_mysql_fail(&statement->error, cursor->prepared ? &cursor->prepared->errors : &cursor->server->errors,
                          cursor->server);
}

bool pdo_mysql_prepare(PdoStatement *statement, UNUSED const Array *options) {
    Cursor *cursor = statement->cursor = heap_take(sizeof *cursor);
    *cursor = (Cursor){.server = my_connection_retain(pdo_mysql_server(statement->connection))};
    if (!pdo_mysql_link(statement->connection)->emulates) {
        if (!pdo_use_placeholders(statement, PLACEHOLDERS_POSITIONAL)) return false;
        cursor->prepared = my_statement_new(cursor->server);
        if (my_statement_prepare(cursor->prepared, statement->sent_query)) return true;
        if (my_error_code(&cursor->prepared->errors) != ER_UNSUPPORTED_PS)
            return pdo_mysql_fail(&statement->connection->error, &cursor->prepared->errors, cursor->server);
        my_statement_free(cursor->prepared);
        cursor->prepared = NULL;
    }
    return pdo_use_placeholders(statement, PLACEHOLDERS_EMULATED);
}

static void drop_rows(Cursor *cursor) {
    if (cursor->prepared) my_statement_drop_result(cursor->prepared);
    my_result_free(cursor->query_rows);
    cursor->query_rows = NULL;
}

// False if a later result held an error, which is then the connection's.
static bool drop_all_results(Cursor *cursor) {
    drop_rows(cursor);
    if (!cursor->prepared) return cursor->server->responder != cursor || my_drain(cursor->server);
    my_errors_clear(&cursor->prepared->errors);
    my_statement_drain(cursor->prepared);
    drop_rows(cursor);
    return !cursor->prepared->errors.list;
}

bool pdo_mysql_close_cursor(PdoStatement *statement) { return drop_all_results(statement->cursor) || fail(statement); }

void pdo_mysql_close_statement(PdoStatement *statement) {
    Cursor *cursor = statement->cursor;
    drop_all_results(cursor);
    if (cursor->server->responder == cursor) cursor->server->responder = NULL;
    my_statement_free(cursor->prepared);
    my_connection_release(cursor->server);
    heap_give(cursor, sizeof *cursor);
}

// Execution.

static bool take_response(PdoStatement *statement) {
    Cursor *cursor = statement->cursor;
    MyConnection *server = cursor->server;
    bool stores = pdo_mysql_link(statement->connection)->stores_results;
    if (cursor->prepared) {
        if (stores && cursor->prepared->result && !my_statement_store(cursor->prepared)) return fail(statement);
    } else if (server->unclaimed) {
        // So that a float that is to be a string keeps the server's digits.
        server->options.has_native_numbers = !statement->connection->stringifies;
        cursor->query_rows = my_result_claim(server, stores);
        if (!cursor->query_rows) return fail(statement);
    }
    const MyResult *rows = rows_of(statement);
    cursor->row_count = (int64_t)(rows ? rows->row_count : server->outcome.affected_rows);
    pdo_set_column_count(statement, rows ? rows->columns->count : 0);
    return true;
}

// The value's own type counts, since PDO has converted what was bound by value. Undefined after an error.
static Value parameter_value(PdoStatement *statement, PdoBinding *binding) {
    Value value = value_deref(binding->value);
    if (pdo_binding_type(binding) == PDO(PARAM_NULL)) return VALUE_NULL;
    if (value_is_bool(value)) return value_int(value.tag == TAG_TRUE);
    if (value_is_number(value)) return value;
    String *text = pdo_binding_text(statement, binding);
    // As in PHP, a stream gives way to its contents, which the next execution then sends again.
    if (text && value.tag == TAG_RESOURCE) slot_assign(&binding->value, value_string(string_retain(text)));
    return text ? value_string(text) : VALUE_UNDEFINED;
}

static bool refuse_parameters(PdoStatement *statement) {
    pdo_fail(&statement->error, "HY093", 0, NULL);
    return false;
}

static bool gather_parameters(PdoStatement *statement, const Array *bindings, MyParameter *parameters, uint32_t count) {
    ARRAY_FOR_EACH(entry, bindings) {
        PdoBinding *binding = pdo_binding_of(entry.value);
        int64_t position = binding->position;
        if (position < 0 || position >= count) return refuse_parameters(statement);
        value_replace(&parameters[position].value, parameter_value(statement, binding));
        if (parameters[position].value.tag == TAG_UNDEFINED) return false;
    }
    for (uint32_t i = 0; i < count; i++)
        if (parameters[i].value.tag == TAG_UNDEFINED) return refuse_parameters(statement);
    return true;
}

static bool execute_prepared(PdoStatement *statement, const Array *bindings) {
    MyStatement *prepared = ((Cursor *)statement->cursor)->prepared;
    uint32_t count = prepared->parameter_count;
    MyParameter *parameters = heap_allocate_zeroed((count + 1) * sizeof *parameters);
    bool is_executed = gather_parameters(statement, bindings, parameters, count) &&
                       (my_statement_execute(prepared, parameters) || fail(statement));
    for (uint32_t i = 0; i < count; i++) value_release(parameters[i].value);
    heap_free(parameters);
    return is_executed;
}

static bool execute_emulated(PdoStatement *statement) {
    Cursor *cursor = statement->cursor;
    drop_rows(cursor);
    if (!my_query(cursor->server, statement->sent_query->bytes, statement->sent_query->length)) return fail(statement);
    cursor->server->responder = cursor;
    return true;
}

bool pdo_mysql_execute(PdoStatement *statement, const Array *parameters) {
    bool is_prepared = ((Cursor *)statement->cursor)->prepared;
    return (is_prepared ? execute_prepared(statement, parameters) : execute_emulated(statement)) &&
           take_response(statement);
}

bool pdo_mysql_next_rowset(PdoStatement *statement) {
    Cursor *cursor = statement->cursor;
    drop_rows(cursor);
    if (cursor->server->responder != (cursor->prepared ? (void *)cursor->prepared : cursor)) return false;
    if (cursor->server->state != MY_BETWEEN_RESULTS) return false;
    bool has_moved = cursor->prepared ? my_statement_next_result(cursor->prepared) : my_next_result(cursor->server);
    return has_moved ? take_response(statement) : fail(statement);
}

int64_t pdo_mysql_row_count(PdoStatement *statement) { return ((Cursor *)statement->cursor)->row_count; }

// Rows and columns.

bool pdo_mysql_fetch(PdoStatement *statement, UNUSED int64_t orientation, UNUSED int64_t offset) {
    MyConnection *server = ((Cursor *)statement->cursor)->server;
    MyResult *rows = rows_of(statement);
    if (!rows) return false;
    if (my_result_fetch(rows)) return true;
    if (rows->has_failed && rows->is_stored) my_errors_add_known(&server->errors, CR_MALFORMED_PACKET);
    return rows->has_failed && pdo_mysql_fail(&statement->error, &server->errors, server);
}

Value pdo_mysql_column_value(PdoStatement *statement, uint32_t index, UNUSED int64_t type) {
    const MyResult *rows = rows_of(statement);
    return rows && rows->has_row && index < rows->columns->count ? value_retain(rows->values[index]) : VALUE_NULL;
}

// NULL if there is none.
static const MyColumn *column_at(const PdoStatement *statement, int64_t index) {
    const MyResult *rows = rows_of(statement);
    return rows && index < rows->columns->count ? &rows->columns->items[index] : NULL;
}

PdoColumn pdo_mysql_describe_column(PdoStatement *statement, uint32_t index) {
    const MyColumn *column = column_at(statement, index);
    if (!column) return (PdoColumn){.name = string_empty()};
    String *table =
        pdo_mysql_link(statement->connection)->names_tables ? my_column_origin(column, MY_ORIGIN_TABLE_ALIAS) : NULL;
    String *name = table ? string_format("%s.%s", table->bytes, column->name->bytes) : string_retain(column->name);
    string_release(table);
    return (PdoColumn){name, column->length, column->decimals};
}

// NULL if PHP has none.
static const char *type_name(int type) {
#define TYPE(name) {MYSQL_TYPE_##name, #name}
    static const struct {
        int type;
        const char *name;
    } types[] = {TYPE(STRING),
                 TYPE(VAR_STRING),
                 TYPE(BIT),
                 TYPE(TINY),
                 TYPE(SHORT),
                 TYPE(LONG),
                 TYPE(LONGLONG),
                 TYPE(INT24),
                 TYPE(FLOAT),
                 TYPE(DOUBLE),
                 TYPE(DECIMAL),
                 TYPE(NEWDECIMAL),
                 TYPE(GEOMETRY),
                 TYPE(TIMESTAMP),
                 TYPE(YEAR),
                 TYPE(SET),
                 TYPE(ENUM),
                 TYPE(DATE),
                 TYPE(NEWDATE),
                 TYPE(TIME),
                 TYPE(DATETIME),
                 TYPE(TINY_BLOB),
                 TYPE(MEDIUM_BLOB),
                 TYPE(LONG_BLOB),
                 TYPE(BLOB),
                 {MYSQL_TYPE_NULL, "NULL"},
                 {MY_TYPE_VECTOR, "VECTOR"},
                 {MY_TYPE_JSON, "JSON"}};
#undef TYPE
    for (size_t i = 0; i < LENGTH_OF(types); i++)
        if (types[i].type == type) return types[i].name;
    return NULL;
}

static Array *flag_names(const MyColumn *column) {
    static const struct {
        int flag;
        const char *name;
    } flags[] = {{NOT_NULL_FLAG, "not_null"},
                 {PRI_KEY_FLAG, "primary_key"},
                 {MULTIPLE_KEY_FLAG, "multiple_key"},
                 {UNIQUE_KEY_FLAG, "unique_key"},
                 {BLOB_FLAG, "blob"}};
    Array *names = array_new(0);
    for (size_t i = 0; i < LENGTH_OF(flags); i++)
        if (column->flags & flags[i].flag) array_append(names, value_from_c(flags[i].name));
    return names;
}

bool pdo_mysql_column_meta(PdoStatement *statement, int64_t index, Array *meta) {
    const MyColumn *column = column_at(statement, index);
    if (!column) return false;
    bool is_integer = my_integer_size(column) || column->type == MYSQL_TYPE_BIT;
    if (type_name(column->type)) array_set_c(meta, "native_type", value_from_c(type_name(column->type)));
    array_set_c(meta, "pdo_type", value_int(is_integer ? PDO(PARAM_INT) : PDO(PARAM_STR)));
    array_set_c(meta, "flags", value_array(flag_names(column)));
    array_set_c(meta, "table", value_string(my_column_origin(column, MY_ORIGIN_TABLE_ALIAS)));
    return true;
}
