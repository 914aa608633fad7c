// rt/ext/pdo_sqlite/statement.c: statements. Executing one takes its first step, and so finds its first row.
#include "rt/ext/pdo_sqlite/pdo_sqlite.h"

typedef struct Cursor {
    SqliteCursor base;
    bool has_unfetched_row, is_done;
    int64_t row_count;
} Cursor;

static Cursor *cursor_of(const PdoStatement *statement) { return statement->cursor; }
static sqlite3_stmt *handle_of(const PdoStatement *statement) { return cursor_of(statement)->base.handle; }

static bool fail(PdoStatement *statement) {
    return pdo_sqlite_fail(pdo_sqlite_database(statement->connection), &statement->error);
}

bool pdo_sqlite_prepare(PdoStatement *statement, const Array *options) {
    SqliteDatabase *database = pdo_sqlite_database(statement->connection);
    statement->cursor = heap_allocate_zeroed(sizeof(Cursor));
    bool is_prepared = pdo_option_int(options, PDO(ATTR_CURSOR), PDO(CURSOR_FWDONLY)) == PDO(CURSOR_FWDONLY) &&
                       sqlite_cursor_open(&cursor_of(statement)->base, database, statement->query) == SQLITE_OK;
    return is_prepared || pdo_sqlite_fail(database, &statement->connection->error);
}

void pdo_sqlite_close_statement(PdoStatement *statement) {
    sqlite_cursor_close(&cursor_of(statement)->base);
    heap_free(statement->cursor);
}

// Execution.

// As in PHP, the bound value is replaced with what was sent. So a stream that has been read serves the next time too.
static bool bind(PdoStatement *statement, PdoBinding *parameter) {
    if (parameter->position < 0 && parameter->name)
        parameter->position = sqlite3_bind_parameter_index(handle_of(statement), parameter->name->bytes) - 1;
    int number = parameter->position < INT32_MAX ? (int)parameter->position + 1 : 0, code;
    int64_t type = pdo_binding_type(parameter);
    Tag given_tag = value_deref(parameter->value).tag;
    if (type == PDO(PARAM_STMT)) return false;
    if (type == PDO(PARAM_NULL)) {
        code = sqlite3_bind_null(handle_of(statement), number);
    } else if (type == PDO(PARAM_INT) || type == PDO(PARAM_BOOL)) {
        int64_t integer = value_to_int(parameter->value);
        if (given_tag != TAG_INT) slot_assign(&parameter->value, value_int(integer));
        code = sqlite3_bind_int64(handle_of(statement), number, integer);
    } else {
        String *text = pdo_binding_text(statement, parameter);
        if (!text) return false;
        if (given_tag != TAG_STRING) slot_assign(&parameter->value, value_string(string_retain(text)));
        code = sqlite_bind_string(handle_of(statement), number, text, type == PDO(PARAM_LOB));
    }
    return (code == SQLITE_OK || fail(statement)) && !has_thrown();
}

static bool bind_all(PdoStatement *statement, const Array *parameters) {
    SqliteCursor *cursor = &cursor_of(statement)->base;
    bool is_bound = true;
    cursor->is_running = true;  // converting may run PHP code
    ARRAY_FOR_EACH(entry, parameters) is_bound = is_bound && bind(statement, pdo_binding_of(entry.value));
    cursor->is_running = false;
    return is_bound;
}

// Unless there is a row, the statement is reset, so that it holds no lock.
static int step(PdoStatement *statement) {
    Cursor *cursor = cursor_of(statement);
    int code = sqlite_cursor_step(&cursor->base);
    if (code == SQLITE_ROW) return code;
    if (code != SQLITE_DONE) fail(statement);
    cursor->is_done = true;
    sqlite_cursor_reset(&cursor->base);
    return code;
}

bool pdo_sqlite_close_cursor(PdoStatement *statement) {
    Cursor *cursor = cursor_of(statement);
    if (!sqlite_cursor_is_idle(&cursor->base)) return false;
    if (!cursor->is_done) sqlite_cursor_reset(&cursor->base);
    cursor->has_unfetched_row = false;
    cursor->is_done = true;
    return true;
}

bool pdo_sqlite_execute(PdoStatement *statement, const Array *parameters) {
    Cursor *cursor = cursor_of(statement);
    if (!pdo_sqlite_close_cursor(statement) || !cursor->base.handle || !bind_all(statement, parameters)) return false;
    cursor->is_done = false;
    int code = step(statement);
    if (code != SQLITE_ROW && code != SQLITE_DONE) return false;
    cursor->has_unfetched_row = code == SQLITE_ROW;
    if (code == SQLITE_DONE) cursor->row_count = sqlite3_changes64(cursor->base.database->handle);
    pdo_set_column_count(statement, (uint32_t)sqlite3_column_count(cursor->base.handle));
    return true;
}

int64_t pdo_sqlite_row_count(PdoStatement *statement) { return cursor_of(statement)->row_count; }

bool pdo_sqlite_fetch(PdoStatement *statement, UNUSED int64_t orientation, UNUSED int64_t offset) {
    Cursor *cursor = cursor_of(statement);
    if (!cursor->has_unfetched_row)
        return sqlite_cursor_is_idle(&cursor->base) && !cursor->is_done && step(statement) == SQLITE_ROW;
    cursor->has_unfetched_row = false;
    return true;
}

// Columns.

PdoColumn pdo_sqlite_describe_column(PdoStatement *statement, uint32_t index) {
    const char *name = sqlite3_column_name(handle_of(statement), (int)index);
    return (PdoColumn){string_from_c(name ? name : ""), .length = -1};
}

Value pdo_sqlite_column_value(PdoStatement *statement, uint32_t index, UNUSED int64_t type) {
    const Cursor *cursor = cursor_of(statement);
    return cursor->is_done || cursor->base.is_running ? VALUE_NULL : sqlite_column(cursor->base.handle, (int)index);
}

static void add_text(Array *meta, const char *name, const char *text) {
    if (text) array_set_c(meta, name, value_from_c(text));
}

bool pdo_sqlite_column_meta(PdoStatement *statement, int64_t index, Array *meta) {
    static const struct {
        const char *name;
        int pdo_type;
    } types[] = {
        [SQLITE_INTEGER] = {"integer", PDO(PARAM_INT)}, [SQLITE_FLOAT] = {"double", PDO(PARAM_STR)},
        [SQLITE_TEXT] = {"string", PDO(PARAM_STR)},     [SQLITE_BLOB] = {"string", PDO(PARAM_STR)},
        [SQLITE_NULL] = {"null", PDO(PARAM_NULL)},
    };
    sqlite3_stmt *handle = handle_of(statement);
    if (index >= sqlite3_column_count(handle)) return fail(statement);
    int type = sqlite3_data_count(handle) ? sqlite3_column_type(handle, (int)index) : SQLITE_NULL;
    add_text(meta, "native_type", types[type].name);
    array_set_c(meta, "pdo_type", value_int(types[type].pdo_type));
    add_text(meta, "sqlite:decl_type", sqlite3_column_decltype(handle, (int)index));
    add_text(meta, "table", sqlite3_column_table_name(handle, (int)index));
    Array *flags = array_new(1);
    if (type == SQLITE_BLOB) array_append(flags, value_from_c("blob"));
    array_set_c(meta, "flags", value_array(flags));
    return true;
}

// Attributes.

bool pdo_sqlite_set_statement_attribute(PdoStatement *statement, int64_t attribute, Value value) {
    SqliteCursor *cursor = &cursor_of(statement)->base;
    if (attribute != PDO_SQLITE(ATTR_EXPLAIN_STATEMENT)) return false;
    if (value.tag != TAG_INT)
        throw_error(CLASS(TypeError), "explain mode must be of type int, %s given", value_name(value));
    else if (value.integer < 0 || value.integer > LAST_EXPLAIN_MODE)
        throw_error(CLASS(ValueError), "explain mode must be one of the Pdo\\Sqlite::EXPLAIN_MODE_* constants");
    else if (sqlite_cursor_is_idle(cursor) && sqlite_cursor_explain(cursor, (int)value.integer) == SQLITE_OK)
        return true;
    return false;
}

Value pdo_sqlite_get_statement_attribute(PdoStatement *statement, int64_t attribute) {
    switch (attribute) {
    case PDO_SQLITE(ATTR_READONLY_STATEMENT): return value_bool(sqlite3_stmt_readonly(handle_of(statement)));
    case PDO_SQLITE(ATTR_BUSY_STATEMENT): return value_bool(sqlite3_stmt_busy(handle_of(statement)));
    case PDO_SQLITE(ATTR_EXPLAIN_STATEMENT): return value_int(sqlite3_stmt_isexplain(handle_of(statement)));
    default: return VALUE_UNDEFINED;
    }
}
