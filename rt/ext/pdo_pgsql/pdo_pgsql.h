// rt/ext/pdo_pgsql/pdo_pgsql.h: PDO's driver for PostgreSQL.
//
// PHP code never runs inside libpq: notices wait in the link until the call has returned.
#pragma once

#include "pdo_pgsql_stubs.h"
#include "rt/ext/pdo/driver.h"
#include "rt/ext/pgsql/postgres.h"

#define PGSQL(name) CONSTANT_Pdo_Pgsql__##name

typedef struct PgsqlLink {
    PGconn *server;
    uint32_t name_count;  // of statements and cursors
    bool emulates, skips_preparing, streams_rows;
    // These are the request's.
    struct PgsqlCursor *streaming;  // whose rows are still coming; may be NULL
    struct LobStream *lobs;         // those that are open
    Callable notice_callback;
    Array *notices;  // may be NULL
} PgsqlLink;

// The server, ready for another query: whatever rows were still coming are dropped.
PGconn *pgsql_server(PgsqlLink *link);
// Notes the failure, with its result's SQLSTATE if it has one. Gives false.
bool pgsql_fail(PdoError *error, const PgsqlLink *link, const PGresult *result);
// Frees the result, having noted it if it is a failure.
bool pgsql_check(PdoError *error, const PgsqlLink *link, OWNED PGresult *result);
void pgsql_deliver_notices(PgsqlLink *link);

// statement.c
bool pgsql_prepare(PdoStatement *statement, const Array *options);
void pgsql_close_statement(PdoStatement *statement);
bool pgsql_accept_parameter(PdoStatement *statement, PdoBinding *parameter);
bool pgsql_execute(PdoStatement *statement, const Array *parameters);
int64_t pgsql_row_count(PdoStatement *statement);
bool pgsql_fetch(PdoStatement *statement, int64_t orientation, int64_t offset);
PdoColumn pgsql_describe_column(PdoStatement *statement, uint32_t index);
Value pgsql_column_value(PdoStatement *statement, uint32_t index, int64_t type);
bool pgsql_column_meta(PdoStatement *statement, int64_t index, Array *meta);
bool pgsql_close_cursor(PdoStatement *statement);
Value pgsql_statement_attribute(PdoStatement *statement, int64_t attribute);

// lob_stream.c
// False on failure.
Value pgsql_open_lob(PdoConnection *connection, Oid oid, const char *mode);
// InvalidOid unless the value is such a stream.
Oid pgsql_lob_in(Value value);
// For when the transaction has ended, and the server has closed them.
void pgsql_close_lobs(PgsqlLink *link);
