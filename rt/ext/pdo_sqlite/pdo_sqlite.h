// rt/ext/pdo_sqlite/pdo_sqlite.h: what the parts of PDO's driver for SQLite share.
#pragma once

#include "pdo_sqlite_stubs.h"
#include "rt/ext/pdo/driver.h"
#include "rt/ext/sqlite3/database.h"

#define PDO_SQLITE(name) CONSTANT_Pdo_Sqlite__##name

typedef struct SqliteLink {
    SqliteDatabase database;
    int64_t transaction_mode;
} SqliteLink;

INLINE SqliteDatabase *pdo_sqlite_database(const PdoConnection *connection) {
    return &((SqliteLink *)connection->link)->database;
}

// Notes SQLite's last error, and gives false.
bool pdo_sqlite_fail(const SqliteDatabase *database, PdoError *error);

// statement.c: the driver's functions of the same names.
bool pdo_sqlite_prepare(PdoStatement *statement, const Array *options);
void pdo_sqlite_close_statement(PdoStatement *statement);
bool pdo_sqlite_execute(PdoStatement *statement, const Array *parameters);
int64_t pdo_sqlite_row_count(PdoStatement *statement);
bool pdo_sqlite_fetch(PdoStatement *statement, int64_t orientation, int64_t offset);
PdoColumn pdo_sqlite_describe_column(PdoStatement *statement, uint32_t index);
Value pdo_sqlite_column_value(PdoStatement *statement, uint32_t index, int64_t type);
bool pdo_sqlite_column_meta(PdoStatement *statement, int64_t index, Array *meta);
bool pdo_sqlite_close_cursor(PdoStatement *statement);
bool pdo_sqlite_set_statement_attribute(PdoStatement *statement, int64_t attribute, Value value);
Value pdo_sqlite_get_statement_attribute(PdoStatement *statement, int64_t attribute);
