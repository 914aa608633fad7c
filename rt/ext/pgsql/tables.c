// rt/ext/pgsql/tables.c: statements that are built from arrays, as by pg_insert().
#include "rt/ext/pgsql/tables.h"

#define DML(name) CONSTANT_PGSQL_DML_##name
enum {
    CONVERSION_FLAGS =
        CONSTANT_PGSQL_CONV_IGNORE_DEFAULT | CONSTANT_PGSQL_CONV_FORCE_NULL | CONSTANT_PGSQL_CONV_IGNORE_NOT_NULL
};

typedef struct Statement {
    Link *link;
    const String *table;
    int64_t flags;
    Buffer sql;
} Statement;

static bool names_table(const String *table) {
    if (!table->length) throw_argument_error(CLASS(ValueError), 2, "must not be empty");
    return table->length;
}

static void drop_results(const Link *link) {
    if (postgres_drain(link->server)) builtin_notice("Detected unhandled result(s) in connection");
}

Value php_pg_meta_data(Object *connection, String *table_name, bool extended) {
    HELD Link *link = link_of(connection);
    return value_array_or_false(link && names_table(table_name) ? table_describe(link, table_name, extended) : NULL);
}

Value php_pg_convert(Object *connection, String *table_name, Array *values, int64_t flags) {
    if (names_table(table_name) && flags & ~CONVERSION_FLAGS)
        throw_argument_error(CLASS(ValueError), 4,
                             "must be a valid bit mask of PGSQL_CONV_IGNORE_DEFAULT, PGSQL_CONV_FORCE_NULL, and "
                             "PGSQL_CONV_IGNORE_NOT_NULL");
    HELD Link *link = link_of(connection);
    if (!link) return VALUE_NULL;
    drop_results(link);
    return value_array_or_false(table_convert(link, table_name, values, flags));
}

// Writing.

static bool is_quoted_name(const char *name, size_t length) {
    if (length <= 2 || name[0] != '"' || name[length - 1] != '"') return false;
    for (size_t i = 1; i < length - 1; i++)
        if (name[i] == '"' && (++i == length - 1 || name[i] != '"')) return false;
    return true;
}

static bool add_table_part(Statement *statement, const char *name, size_t length) {
    String *quoted = is_quoted_name(name, length) ? string_new(name, length)
                                                  : postgres_quote_name(statement->link->server, name, length);
    if (!quoted) {
        builtin_notice("Failed to escape table name '%s'", statement->table->bytes);
        return false;
    }
    buffer_add_string(&statement->sql, quoted);
    string_release(quoted);
    return true;
}

// Checks the arguments, and writes the verb and the table.
static bool begin(Statement *statement, Object *connection, uint32_t flags_position, int64_t allowed,
                  const char *verb) {
    if (names_table(statement->table) &&
        statement->flags & ~(allowed | DML(NO_CONV) | DML(ESCAPE) | DML(EXEC) | DML(ASYNC) | DML(STRING)))
        throw_argument_error(CLASS(ValueError), flags_position,
                             "must be a valid bit mask of PGSQL_CONV_FORCE_NULL, PGSQL_DML_NO_CONV, "
                             "PGSQL_DML_ESCAPE, PGSQL_DML_EXEC, PGSQL_DML_ASYNC, and PGSQL_DML_STRING");
    if (!(statement->link = link_of(connection))) return false;
    drop_results(statement->link);
    buffer_add_c(&statement->sql, verb);
    const char *name = statement->table->bytes, *dot = strchr(name, '.');
    if (dot && !add_table_part(statement, name, (size_t)(dot - name))) return false;
    if (dot) buffer_add_byte(&statement->sql, '.');
    return add_table_part(statement, dot ? dot + 1 : name, strlen(dot ? dot + 1 : name));
}

static bool add_escaped(Array *escaped, const Link *link, ArrayEntry entry) {
    String *name = postgres_quote_name(link->server, entry.key.string->bytes, entry.key.string->length);
    bool is_text = entry.value.tag == TAG_STRING;
    String *text = name && is_text ? postgres_escape_text(link->server, entry.value.string) : NULL;
    bool is_escaped = name && (text || !is_text);
    if (is_escaped)
        array_set(escaped, key_name(name),
                  text ? value_string(string_format("'%s'", text->bytes)) : value_retain(entry.value));
    else
        builtin_notice("Failed to escape field '%s'%s", entry.key.string->bytes, name ? " value" : "");
    string_release(name);
    string_release(text);
    return is_escaped;
}

// From the SQL of each column to that of its value, or to a number or null. NULL after warning or throwing.
static Array *as_sql(const Statement *statement, Array *values) {
    if (!(statement->flags & (DML(NO_CONV) | DML(ESCAPE))))
        return table_convert(statement->link, statement->table, values, statement->flags & CONVERSION_FLAGS);
    if (!(statement->flags & DML(ESCAPE))) return array_retain(values);
    Array *escaped = array_new_hashed(array_count(values));
    ARRAY_FOR_EACH(entry, values) {
        if (key_is_column(entry.key) && add_escaped(escaped, statement->link, entry)) continue;
        array_release(escaped);
        return NULL;
    }
    return escaped;
}

// With PHP's six decimals, unless they would lose some of it.
static void add_real(Buffer *sql, double real) {
    size_t start = sql->length;
    buffer_add_format(sql, "%.6f", real);
    *buffer_reserve(sql, 1) = '\0';
    if (parse_float(sql->storage->bytes + start, NULL) == real) return;
    sql->length = start;
    buffer_add_float(sql, real, -1);
}

static bool add_value(Buffer *sql, Value value) {
    switch (value.tag) {
    case TAG_STRING: buffer_add_string(sql, value.string); return true;
    case TAG_INT: buffer_add_int(sql, value.integer); return true;
    case TAG_FLOAT: add_real(sql, value.real); return true;
    case TAG_NULL: buffer_add_c(sql, "NULL"); return true;
    default:
        throw_error(CLASS(TypeError), "Value must be of type string|int|float|null, %s given", value_name(value));
        return false;
    }
}

typedef enum ListKind { LIST_OF_COLUMNS, LIST_OF_VALUES, LIST_OF_ASSIGNMENTS, LIST_OF_CONDITIONS } ListKind;

static bool add_list(Buffer *sql, const char *before, const Array *pairs, ListKind kind) {
    ARRAY_FOR_EACH(entry, pairs) {
        if (!key_is_column(entry.key)) return false;
        buffer_add_c(sql, before);
        before = kind == LIST_OF_CONDITIONS ? " AND " : ",";
        bool is_null =
            entry.value.tag == TAG_NULL || (entry.value.tag == TAG_STRING && string_is(entry.value.string, "NULL"));
        if (kind != LIST_OF_VALUES) buffer_add_string(sql, entry.key.string);
        if (kind >= LIST_OF_ASSIGNMENTS) buffer_add_c(sql, kind == LIST_OF_CONDITIONS && is_null ? " IS " : "=");
        if (kind != LIST_OF_COLUMNS && !add_value(sql, entry.value)) return false;
    }
    return true;
}

// False if nothing is left of the values, since a statement without its conditions would touch every row.
static bool add_clause(Statement *statement, const char *keyword, Array *values, ListKind kind) {
    Array *pairs = as_sql(statement, values);
    bool is_added = pairs && array_count(pairs) && add_list(&statement->sql, keyword, pairs, kind);
    array_release(pairs);
    return is_added;
}

static bool add_row(Statement *statement, Array *values) {
    Array *pairs = array_count(values) ? as_sql(statement, values) : array_empty();
    Buffer *sql = &statement->sql;
    bool is_added =
        pairs && add_list(sql, " (", pairs, LIST_OF_COLUMNS) && add_list(sql, ") VALUES (", pairs, LIST_OF_VALUES);
    if (is_added) buffer_add_c(sql, array_count(pairs) ? ");" : " DEFAULT VALUES");
    array_release(pairs);
    return is_added;
}

// Running.

static String *finish(Statement *statement, bool is_written, const char *ending) {
    buffer_add_c(&statement->sql, ending);
    if (is_written) return buffer_finish(&statement->sql);
    buffer_discard(&statement->sql);
    return NULL;
}

static bool change(const Statement *statement, const String *sql) {
    PGconn *server = statement->link->server;
    if (statement->flags & DML(ASYNC)) return PQsendQuery(server, sql->bytes);
    if (!(statement->flags & DML(EXEC))) return true;
    PGresult *result = PQexec(server, sql->bytes);
    String *problem = PQresultStatus(result) == PGRES_COMMAND_OK ? NULL : string_from_c(PQresultErrorMessage(result));
    PQclear(result);
    if (problem) builtin_warning("%s", problem->bytes);
    string_release(problem);
    return !problem;
}

static Value run_change(const Statement *statement, const String *sql) { return value_bool(change(statement, sql)); }

static Value run_insert(const Statement *statement, const String *sql) {
    if (!(statement->flags & DML(EXEC))) return run_change(statement, sql);
    PGresult *result = PQexec(statement->link->server, sql->bytes);
    if (postgres_succeeded(result)) return result_new(statement->link, result);
    PQclear(result);
    return value_bool(link_warn(statement->link, "Query failed: "));
}

static Value conclude(Statement *statement, OWNED String *sql,
                      Value (*run)(const Statement *statement, const String *sql)) {
    Value result = sql ? run(statement, sql) : VALUE_FALSE;
    if (result.tag != TAG_FALSE && statement->flags & DML(STRING) && !(run == run_insert && result.tag == TAG_OBJECT))
        value_replace(&result, value_string(string_retain(sql)));
    string_release(sql);
    link_release(statement->link);
    return result;
}

static Value run_select(const Statement *statement, const String *sql) {
    PGresult *result = PQexec(statement->link->server, sql->bytes);
    if (PQresultStatus(result) == PGRES_TUPLES_OK) return result_new(statement->link, result);
    PQclear(result);
    builtin_notice("Failed to execute '%s'", sql->bytes);
    return VALUE_NULL;
}

Value php_pg_insert(Object *connection, String *table_name, Array *values, int64_t flags) {
    Statement statement = {.table = table_name, .flags = flags};
    bool is_written = begin(&statement, connection, 4, CONVERSION_FLAGS, "INSERT INTO ") && add_row(&statement, values);
    return conclude(&statement, finish(&statement, is_written, ""), run_insert);
}

Value php_pg_update(Object *connection, String *table_name, Array *values, Array *conditions, int64_t flags) {
    Statement statement = {.table = table_name, .flags = flags};
    bool is_written = begin(&statement, connection, 5, CONVERSION_FLAGS, "UPDATE ") &&
                      add_clause(&statement, " SET ", values, LIST_OF_ASSIGNMENTS) &&
                      add_clause(&statement, " WHERE ", conditions, LIST_OF_CONDITIONS);
    return conclude(&statement, finish(&statement, is_written, ";"), run_change);
}

Value php_pg_delete(Object *connection, String *table_name, Array *conditions, int64_t flags) {
    Statement statement = {.table = table_name, .flags = flags};
    bool is_written = begin(&statement, connection, 4, CONSTANT_PGSQL_CONV_FORCE_NULL, "DELETE FROM ") &&
                      add_clause(&statement, " WHERE ", conditions, LIST_OF_CONDITIONS);
    return conclude(&statement, finish(&statement, is_written, ";"), run_change);
}

Value php_pg_select(Object *connection, String *table_name, Array *conditions, int64_t flags, int64_t mode) {
    Statement statement = {.table = table_name, .flags = flags};
    bool is_written = begin(&statement, connection, 4, CONSTANT_PGSQL_CONV_FORCE_NULL, "SELECT * FROM ") &&
                      is_fetch_mode(mode, 5) &&
                      (!array_count(conditions) || add_clause(&statement, " WHERE ", conditions, LIST_OF_CONDITIONS));
    Value result = conclude(&statement, finish(&statement, is_written, ";"), run_select);
    if (result.tag == TAG_OBJECT) value_replace(&result, value_array(result_all_rows(result.object, mode)));
    return result.tag == TAG_NULL ? VALUE_FALSE : result;
}
