// rt/ext/sqlite3/objects.h: the native parts of SQLite3 and SQLite3Stmt.
//
// A result holds its statement, and a statement its connection. Closing a connection closes its statements' cursors.
#pragma once

#include "rt/ext/sqlite3/database.h"
#include "sqlite3_stubs.h"

typedef struct SqliteConnection {
    SqliteDatabase database;  // its handle is NULL unless it is open
    bool has_opened, throws;
} SqliteConnection;

typedef struct SqliteStatement {
    SqliteCursor cursor;
    Object *connection;
    Array *values, *types;  // what is bound, by number; both may be NULL
} SqliteStatement;

// Gives false after throwing that the object of this class is not open.
bool sqlite_require_open(bool is_open, const char *class_name);
// A warning or an exception, as the program has chosen. Gives false.
bool sqlite_complain(Object *connection, int code, const char *format, ...) PRINTF_LIKE(3);
// The same with SQLite's last error after the words "Unable to" and `task`.
bool sqlite_complain_of(Object *connection, const char *task);

// A SQLite3Stmt, or NULL after complaining.
Object *sqlite_statement_new(Object *connection, const String *sql);
// Takes the first step, as a test, and gives a SQLite3Result; or false after complaining.
Value sqlite_statement_start(Object *statement, bool is_prepared);
Object *sqlite_result_new(Object *statement, bool is_prepared);
