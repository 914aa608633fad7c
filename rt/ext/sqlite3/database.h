// rt/ext/sqlite3/database.h: SQLite as both the class SQLite3 and PDO's driver use it.
//
// A database comes from malloc, since it may be persistent. It lists its cursors, so that closing it leaves none
// behind, even those of calls that a fatal error cut short. PHP code runs in the middle of SQLite's calls, and may be
// suspended there in a fiber. So a cursor that is running refuses any other use, and its database will not close.
#pragma once

#include <sqlite3.h>

#include "rt/ext/api.h"

typedef struct SqliteDatabase SqliteDatabase;

typedef enum CallbackKind {
    CALLBACK_FUNCTION,
    CALLBACK_AGGREGATE,
    CALLBACK_COLLATION,
    CALLBACK_AUTHORIZER
} CallbackKind;

// Where the two extensions differ.
typedef struct SqliteManners {
    const char *stream_label;
    bool counts_final_row;  // an aggregate's last callback is given the next row's number, and not zero
    // A collation or the authorizer has returned what it should not.
    void (*refuse_result)(SqliteDatabase *database, CallbackKind kind, Value result);
} SqliteManners;

typedef struct SqliteCursor {
    sqlite3_stmt *handle;      // NULL if the SQL had no statement, and once closed
    SqliteDatabase *database;  // NULL once closed
    bool is_running;
    struct SqliteCursor *next, **place;
} SqliteCursor;

struct SqliteDatabase {
    sqlite3 *handle;
    const SqliteManners *manners;
    SqliteCursor *cursors;
    struct SqliteCallback *callbacks;
    Callable authorizer;
    uint32_t call_depth;  // how many callbacks are under way
    bool is_discarding;   // a cursor is being closed, so nobody wants the results of its aggregates
};

// database.c

// Fills in a zeroed database, and gives SQLite's code. Even after a failure it is to be closed.
int sqlite_open(SqliteDatabase *database, const SqliteManners *manners, const char *name, int flags);
// The name to open for a plain path, which SQLite will not take for a URI; NULL, with a warning, if open_basedir
// forbids it.
String *sqlite_name_for_path(const char *path);
bool sqlite_is_uri(const char *name);
void sqlite_close_cursors(SqliteDatabase *database);
void sqlite_close(SqliteDatabase *database);
// Runs each statement to its end, and gives SQLite's code.
int sqlite_run(SqliteDatabase *database, const char *sql);
// Ends the message of loadExtension().
#define SQLITE_NO_EXTENSIONS ": a static executable cannot load shared libraries"
// Without the quotes around it.
String *sqlite_escape(const char *text);

// Opens a zeroed cursor, which must not move, on the first statement. Gives SQLite's code.
int sqlite_cursor_open(SqliteCursor *cursor, SqliteDatabase *database, const String *sql);
// It may be closed already.
void sqlite_cursor_close(SqliteCursor *cursor);
// False after throwing. The three below are only for a cursor that is idle.
bool sqlite_cursor_is_idle(const SqliteCursor *cursor);
int sqlite_cursor_step(SqliteCursor *cursor);
int sqlite_cursor_reset(SqliteCursor *cursor);
// Makes it an EXPLAIN (1), an EXPLAIN QUERY PLAN (2) or neither (0).
int sqlite_cursor_explain(SqliteCursor *cursor, int mode);
enum { LAST_EXPLAIN_MODE = 2 };

// SQLite holds a count on the string for as long as it is bound.
int sqlite_bind_string(sqlite3_stmt *statement, int number, OWNED String *string, bool is_blob);
Value sqlite_value(sqlite3_value *value);
// The database has no mutex, so the value that this reads is as good as a protected one.
INLINE Value sqlite_column(sqlite3_stmt *statement, int index) {
    return sqlite_value(sqlite3_column_value(statement, index));
}

// callbacks.c

// For an aggregate, `callable` is its step. `finish` is NULL for anything else.
bool sqlite_add_callback(SqliteDatabase *database, CallbackKind kind, const String *name, const Callable *callable,
                         const Callable *finish, int64_t argument_count, int64_t flags);
// NULL for none.
void sqlite_set_authorizer(SqliteDatabase *database, const Callable *callable);
// The authorizer that SQLite is given. It also holds ATTACH to open_basedir.
int sqlite_authorize(void *context, int action, const char *first, const char *second, const char *schema,
                     const char *trigger);
void sqlite_visit_callbacks(const SqliteDatabase *database, Visitor *visitor);
// Leaves the database with no pointer into the request's heap.
void sqlite_drop_callbacks(SqliteDatabase *database);

// blob.c

// A stream, which keeps `owner` alive; or false, with the reason in the database.
Value sqlite_open_blob(SqliteDatabase *database, Object *owner, const char *schema, const String *table,
                       const String *column, int64_t row, int64_t flags);

// file_system.c

// Makes SQLite see files as the program does.
void sqlite_use_program_files(void);
