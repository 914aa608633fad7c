// rt/ext/sqlite3/result.c: the class SQLite3Result, which steps through its statement from the start.
#include "rt/ext/sqlite3/objects.h"

typedef struct SqliteResult {
    Object *statement;
    bool is_prepared;  // the program has the statement too
    // The keys of a row in `shape_mode`, each with the index of its column. A row is a copy with the values filled in.
    Array *shape;
    int64_t shape_mode;
} SqliteResult;

static SqliteStatement *statement_of(Object *result) {
    Object *statement = NATIVE(SqliteResult, result)->statement;
    return statement ? NATIVE(SqliteStatement, statement) : NULL;
}

static void forget_shape(SqliteResult *result) {
    array_release(result->shape);
    result->shape = NULL;
}

static void destroy(Object *object) {
    SqliteStatement *statement = statement_of(object);
    if (statement && !statement->cursor.is_running) sqlite_cursor_reset(&statement->cursor);
    forget_shape(NATIVE(SqliteResult, object));
    object_release(NATIVE(SqliteResult, object)->statement);
}

static void visit(Object *object, Visitor *visitor) {
    visit_value(visitor, value_object_or_null(NATIVE(SqliteResult, object)->statement));
}

const ObjectHandlers handlers_SQLite3Result = {
    .native_size = NATIVE_SIZE(SqliteResult), .destroy = destroy, .visit = visit};

Object *sqlite_result_new(Object *statement, bool is_prepared) {
    Object *object = object_new(CLASS(SQLite3Result));
    *NATIVE(SqliteResult, object) = (SqliteResult){object_retain(statement), .is_prepared = is_prepared};
    return object;
}

void php_SQLite3Result____construct(UNUSED Object *self) {
    throw_error(CLASS(Exception), "SQLite3Result cannot be directly instantiated");
}

// NULL after throwing.
static SqliteCursor *cursor_of(Object *self) {
    SqliteStatement *statement = statement_of(self);
    if (!sqlite_require_open(statement && statement->cursor.database, "SQLite3Result")) return NULL;
    return sqlite_cursor_is_idle(&statement->cursor) ? &statement->cursor : NULL;
}

// Columns.

int64_t php_SQLite3Result__numColumns(Object *self) {
    SqliteCursor *cursor = cursor_of(self);
    return cursor ? sqlite3_column_count(cursor->handle) : 0;
}

Value php_SQLite3Result__columnName(Object *self, int64_t column) {
    SqliteCursor *cursor = cursor_of(self);
    if (!cursor || column < 0 || column >= sqlite3_column_count(cursor->handle)) return VALUE_FALSE;
    return value_from_c(sqlite3_column_name(cursor->handle, (int)column));
}

Value php_SQLite3Result__columnType(Object *self, int64_t column) {
    SqliteCursor *cursor = cursor_of(self);
    if (!cursor || !sqlite3_data_count(cursor->handle)) return VALUE_FALSE;
    return value_int(sqlite3_column_type(cursor->handle, (int)column));
}

// Rows.

static const Array *shape_for(SqliteResult *result, sqlite3_stmt *handle, int64_t mode) {
    if (result->shape && result->shape_mode == mode) return result->shape;
    forget_shape(result);
    int count = sqlite3_column_count(handle);
    result->shape = array_new((size_t)count);
    result->shape_mode = mode;
    for (int i = 0; i < count; i++) {
        if (mode & CONSTANT_SQLITE3_NUM) array_set(result->shape, key_int(i), value_int(i));
        if (!(mode & CONSTANT_SQLITE3_ASSOC)) continue;
        String *name = string_from_c(sqlite3_column_name(handle, i));
        array_set(result->shape, key_string(name), value_int(i));
        string_release(name);
    }
    return result->shape;
}

static Value read_row(Object *self, sqlite3_stmt *handle, int64_t mode) {
    Array *row = array_duplicate(shape_for(NATIVE(SqliteResult, self), handle, mode));
    int64_t last_index = -1;
    Value last = VALUE_NULL;
    ARRAY_FOR_EACH(entry, row) {
        int64_t index = entry.value.integer;
        last = index == last_index ? value_retain(last) : sqlite_column(handle, (int)index);
        last_index = index;
        value_move(entry.slot, &last);
    }
    return value_array(row);
}

// Gives SQLite's code, having complained of any error.
static int step(Object *self, SqliteCursor *cursor) {
    int code = sqlite_cursor_step(cursor);
    if (code != SQLITE_ROW && code != SQLITE_DONE && !has_thrown())
        sqlite_complain_of(statement_of(self)->connection, "execute statement");
    return code;
}

Value php_SQLite3Result__fetchArray(Object *self, int64_t mode) {
    SqliteCursor *cursor = cursor_of(self);
    return cursor && step(self, cursor) == SQLITE_ROW ? read_row(self, cursor->handle, mode) : VALUE_FALSE;
}

Value php_SQLite3Result__fetchAll(Object *self, int64_t mode) {
    SqliteCursor *cursor = cursor_of(self);
    if (!cursor) return VALUE_FALSE;
    Array *rows = array_new(0);
    int code;
    while ((code = step(self, cursor)) == SQLITE_ROW) array_append(rows, read_row(self, cursor->handle, mode));
    if (code == SQLITE_DONE) return value_array(rows);
    array_release(rows);
    return VALUE_FALSE;
}

bool php_SQLite3Result__reset(Object *self) {
    SqliteCursor *cursor = cursor_of(self);
    forget_shape(NATIVE(SqliteResult, self));
    return cursor && sqlite_cursor_reset(cursor) == SQLITE_OK;
}

void php_SQLite3Result__finalize(Object *self) {
    if (NATIVE(SqliteResult, self)->is_prepared)
        php_SQLite3Result__reset(self);
    else if (cursor_of(self))
        sqlite_cursor_close(&statement_of(self)->cursor);
}
