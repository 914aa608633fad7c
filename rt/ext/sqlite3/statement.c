// rt/ext/sqlite3/statement.c: the class SQLite3Stmt. Values reach SQLite only when it is executed.
#include "rt/ext/sqlite3/objects.h"
#include "rt/ext/standard/stream/stream.h"

static void forget_bindings(SqliteStatement *statement) {
    Array *values = statement->values;
    array_release(statement->types);
    statement->values = statement->types = NULL;
    array_release(values);
}

static void destroy(Object *object) {
    SqliteStatement *statement = NATIVE(SqliteStatement, object);
    sqlite_cursor_close(&statement->cursor);
    forget_bindings(statement);
    object_release(statement->connection);
}

static void visit(Object *object, Visitor *visitor) {
    visit_value(visitor, value_object_or_null(NATIVE(SqliteStatement, object)->connection));
    visit_value(visitor, value_array_or_false(NATIVE(SqliteStatement, object)->values));
}

const ObjectHandlers handlers_SQLite3Stmt = {
    .native_size = NATIVE_SIZE(SqliteStatement), .destroy = destroy, .visit = visit, .holds_outside_memory = true};

static bool prepare(SqliteStatement *statement, Object *connection, const String *sql) {
    statement->connection = object_retain(connection);
    return sqlite_cursor_open(&statement->cursor, &NATIVE(SqliteConnection, connection)->database, sql) == SQLITE_OK ||
           sqlite_complain_of(connection, "prepare statement");
}

Object *sqlite_statement_new(Object *connection, const String *sql) {
    Object *object = object_new(CLASS(SQLite3Stmt));
    if (prepare(NATIVE(SqliteStatement, object), connection, sql)) return object;
    object_release(object);
    return NULL;
}

void php_SQLite3Stmt____construct(Object *self, Object *sqlite3, String *query) {
    SqliteStatement *statement = NATIVE(SqliteStatement, self);
    if (sqlite_require_open(NATIVE(SqliteConnection, sqlite3)->database.handle, "SQLite3") && query->length &&
        !statement->connection)
        prepare(statement, sqlite3, query);
}

// These give NULL after throwing.

static SqliteStatement *open_statement(Object *self) {
    SqliteStatement *statement = NATIVE(SqliteStatement, self);
    return sqlite_require_open(statement->cursor.database, "SQLite3") ? statement : NULL;
}

static sqlite3_stmt *handle_of(Object *self) {
    SqliteStatement *statement = open_statement(self);
    return statement && sqlite_require_open(statement->cursor.handle, "SQLite3Stmt") ? statement->cursor.handle : NULL;
}

static SqliteStatement *idle_statement(Object *self) {
    SqliteStatement *statement = NATIVE(SqliteStatement, self);
    return handle_of(self) && sqlite_cursor_is_idle(&statement->cursor) ? statement : NULL;
}

// Binding.

static int64_t number_of(sqlite3_stmt *handle, Value parameter) {
    if (parameter.tag == TAG_INT) return parameter.integer;
    const char *name = parameter.string->bytes;
    if (*name == ':' || *name == '@') return sqlite3_bind_parameter_index(handle, name);
    String *marked = string_concat(LITERAL(":"), parameter.string);
    int number = sqlite3_bind_parameter_index(handle, marked->bytes);
    string_release(marked);
    return number;
}

static int64_t type_for(Value value) {
    if (value.tag == TAG_INT || value_is_bool(value)) return SQLITE_INTEGER;
    return value.tag == TAG_FLOAT ? SQLITE_FLOAT : value.tag == TAG_NULL ? SQLITE_NULL : SQLITE_TEXT;
}

static bool remember(Object *self, Value parameter, Value value, int64_t type) {
    sqlite3_stmt *handle = handle_of(self);
    int64_t number = handle ? number_of(handle, parameter) : 0;
    if (number < 1) return false;
    SqliteStatement *statement = NATIVE(SqliteStatement, self);
    if (!statement->values) {
        statement->values = array_new(0);
        statement->types = array_new(0);
    }
    if (builtin_argument_count() < 3) type = type_for(value_deref(value));
    array_set(array_separate(&statement->types), key_int(number), value_int(type));
    array_set(array_separate(&statement->values), key_int(number), value_retain(value));
    return true;
}

bool php_SQLite3Stmt__bindValue(Object *self, Value param, Value value, int64_t type) {
    return remember(self, param, value, type);
}

bool php_SQLite3Stmt__bindParam(Object *self, Value param, Reference *var, int64_t type) {
    return remember(self, param, value_reference(var), type);
}

// The value as its type wants it; undefined after complaining. A variable that is bound as a number becomes one.
static Value convert(SqliteStatement *statement, long long number, Value bound, int64_t type) {
    Value value = value_deref(bound), converted;
    if (value.tag == TAG_NULL || type == SQLITE_NULL) return VALUE_NULL;
    if (type == SQLITE_INTEGER || type == SQLITE_FLOAT) {
        converted = type == SQLITE_INTEGER ? value_int(value_to_int(value)) : value_float(value_to_float(value));
        if (bound.tag == TAG_REFERENCE && value.tag != converted.tag) reference_assign(bound.reference, converted);
        return converted;
    }
    if (type == SQLITE_TEXT || (type == SQLITE_BLOB && value.tag != TAG_RESOURCE))
        return value_string(value_to_string(value));
    if (type == SQLITE_BLOB && stream_of(value)) return value_string(stream_read_all(stream_of(value), UNLIMITED));
    if (type == SQLITE_BLOB)
        sqlite_complain(statement->connection, 0, "Unable to read stream for parameter %lld", number);
    else
        sqlite_complain(statement->connection, 0, "Unknown parameter type: %lld for parameter %lld", (long long)type,
                        number);
    return VALUE_UNDEFINED;
}

static int bind(sqlite3_stmt *handle, int64_t wide_number, OWNED Value value, bool is_blob) {
    int number = wide_number > INT32_MAX ? 0 : (int)wide_number;
    switch (value.tag) {
    case TAG_INT: return sqlite3_bind_int64(handle, number, value.integer);
    case TAG_FLOAT: return sqlite3_bind_double(handle, number, value.real);
    case TAG_STRING: return sqlite_bind_string(handle, number, value.string, is_blob);
    default: return sqlite3_bind_null(handle, number);
    }
}

// Converting may run PHP code, which may close the statement.
static bool bind_all(Object *self) {
    SqliteStatement *statement = NATIVE(SqliteStatement, self);
    if (!statement->values) return true;
    Array *values = array_retain(statement->values), *types = array_retain(statement->types);
    bool is_bound = true;
    ARRAY_FOR_EACH(entry, values) {
        int64_t number = entry.key.index, type = array_find_int(types, number)->integer;
        Value value = convert(statement, number, *entry.slot, type);
        is_bound = value.tag != TAG_UNDEFINED && !has_thrown() && idle_statement(self);
        if (!is_bound) {
            value_release(value);
            break;
        }
        int code = bind(statement->cursor.handle, number, value, type == SQLITE_BLOB);
        if (code != SQLITE_OK)
            sqlite_complain(statement->connection, code, "Unable to bind parameter number %lld", (long long)number);
    }
    array_release(types);
    array_release(values);
    return is_bound && !has_thrown() && idle_statement(self);
}

bool php_SQLite3Stmt__clear(Object *self) {
    SqliteStatement *statement = idle_statement(self);
    if (!statement) return false;
    if (sqlite3_stmt_busy(statement->cursor.handle))
        sqlite_cursor_reset(&statement->cursor);  // its row may be made of them
    sqlite3_clear_bindings(statement->cursor.handle);
    forget_bindings(statement);
    return true;
}

// Running.

Value sqlite_statement_start(Object *object, bool is_prepared) {
    SqliteStatement *statement = NATIVE(SqliteStatement, object);
    request_note_outside();
    int code = sqlite_cursor_step(&statement->cursor);
    sqlite_cursor_reset(&statement->cursor);
    if (code == SQLITE_ROW || code == SQLITE_DONE) return value_object(sqlite_result_new(object, is_prepared));
    return value_bool(!has_thrown() && sqlite_complain_of(statement->connection, "execute statement"));
}

Value php_SQLite3Stmt__execute(Object *self) {
    SqliteStatement *statement = open_statement(self);
    if (!statement || !sqlite_cursor_is_idle(&statement->cursor)) return VALUE_FALSE;
    sqlite_cursor_reset(&statement->cursor);
    return bind_all(self) ? sqlite_statement_start(self, true) : VALUE_FALSE;
}

bool php_SQLite3Stmt__reset(Object *self) {
    SqliteStatement *statement = idle_statement(self);
    return statement && (sqlite_cursor_reset(&statement->cursor) == SQLITE_OK ||
                         sqlite_complain_of(statement->connection, "reset prepared statement"));
}

void php_SQLite3Stmt__close(Object *self) {
    SqliteStatement *statement = open_statement(self);
    if (statement && sqlite_cursor_is_idle(&statement->cursor)) sqlite_cursor_close(&statement->cursor);
}

// Questions.

Value php_SQLite3Stmt__getSQL(Object *self, bool expand) {
    if (!handle_of(self) || !bind_all(self)) return VALUE_FALSE;
    sqlite3_stmt *handle = NATIVE(SqliteStatement, self)->cursor.handle;
    if (!expand) return value_from_c(sqlite3_sql(handle));
    char *expanded = sqlite3_expanded_sql(handle);
    Value sql = expanded ? value_from_c(expanded) : VALUE_FALSE;
    sqlite3_free(expanded);
    return sql;
}

// SQLite answers each of these for NULL too.
int64_t php_SQLite3Stmt__paramCount(Object *self) { return sqlite3_bind_parameter_count(handle_of(self)); }
bool php_SQLite3Stmt__readOnly(Object *self) { return sqlite3_stmt_readonly(handle_of(self)); }
bool php_SQLite3Stmt__busy(Object *self) { return sqlite3_stmt_busy(handle_of(self)); }
int64_t php_SQLite3Stmt__explain(Object *self) { return sqlite3_stmt_isexplain(handle_of(self)); }

bool php_SQLite3Stmt__setExplain(Object *self, int64_t mode) {
    if (mode < 0 || mode > LAST_EXPLAIN_MODE) {
        throw_argument_error(CLASS(ValueError), 1, "must be one of the SQLite3Stmt::EXPLAIN_MODE_* constants");
        return false;
    }
    SqliteStatement *statement = idle_statement(self);
    return statement && sqlite_cursor_explain(&statement->cursor, (int)mode) == SQLITE_OK;
}
