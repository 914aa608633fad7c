// rt/ext/pgsql/postgres.h: what pgsql and pdo_pgsql share of their dealings with libpq.
//
// libpq takes NULL for a connection or a result, and fails. It keeps SIGPIPE from the process by itself. Nothing here
// runs PHP code.
#pragma once

#include <libpq-fe.h>

#include "rt/ext/api.h"

void postgres_add_setting(Buffer *settings, const char *keyword, const char *value);
// NULL only if memory runs out; otherwise ask for its status. Notices are dropped until a processor is set.
PGconn *postgres_connect(const char *settings, bool waits);
// Without a round trip: false if the server has said goodbye, or the socket has closed.
bool postgres_is_alive(PGconn *server);
// Reads and drops what is left of a query, and abandons a COPY. False if there was nothing.
bool postgres_drain(PGconn *server);
// Leaves the connection idle, outside any transaction.
void postgres_rest(PGconn *server);

// One of libpq's messages, without its last line break.
String *postgres_message(const char *text);
String *postgres_client_version(void);
INLINE bool postgres_succeeded(const PGresult *result) {
    ExecStatusType status = PQresultStatus(result);
    return status != PGRES_EMPTY_QUERY && status != PGRES_BAD_RESPONSE && status != PGRES_NONFATAL_ERROR &&
           status != PGRES_FATAL_ERROR;
}
int64_t postgres_affected_rows(PGresult *result);
// The name of a table, or of a type, which takes a query. NULL if there is none.
String *postgres_table_name(PGconn *server, Oid table);
String *postgres_type_name(PGconn *server, Oid type);
// False if none has come.
Value postgres_next_notification(PGconn *server, bool by_number, bool by_name, bool omits_empty_payload);

// These are safe in the connection's character set. NULL on failure, as for bytes that are not valid in it.
String *postgres_escape_text(PGconn *server, const String *text);
String *postgres_quote_name(PGconn *server, const char *name, size_t length);
String *postgres_quote_literal(PGconn *server, const String *text);
String *postgres_escape_bytes(PGconn *server, const String *bytes);
String *postgres_unescape_bytes(const char *text);

typedef struct CopyPlan {
    const String *table, *columns;  // as SQL; the latter may be NULL
    const String *separator, *null;
} CopyPlan;

// The result is PGRES_COPY_IN or PGRES_COPY_OUT, unless it failed.
PGresult *postgres_begin_copy(PGconn *server, CopyPlan plan, bool is_inward);
// Adds a line break if the row has none.
bool postgres_put_row(PGconn *server, const String *row);
// NULL after the last.
String *postgres_get_row(PGconn *server);
// The outcome, with the connection idle again.
PGresult *postgres_end_copy(PGconn *server, bool is_inward);
