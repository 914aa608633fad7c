// rt/ext/pgsql/link.h: the connection behind a PgSql\Connection, and the arguments that name it.
//
// Results, large objects and running calls count a link, but do not keep it open. A warning or a conversion may run PHP
// code that closes it, so read `server` afresh for each call to libpq.
#pragma once

#include "pgsql_stubs.h"
#include "rt/ext/pgsql/postgres.h"

typedef struct Link {
    uint32_t refs;
    PGconn *server;  // NULL once closed
    struct Session *session;
    bool is_persistent;
    String *key;  // under which pg_connect() finds it again; may be NULL
    Array *notices;
    uint32_t logged_count;  // of those
    Array *type_names;      // by OID
} Link;

// Both take NULL.
Link *link_retain(Link *link);
void link_release(OWNED Link *link);

INLINE void link_release_variable(Link **link) { link_release(*link); }
// For a variable that owns its link until the function returns.
#define HELD __attribute__((cleanup(link_release_variable)))

// These give an owned link, or NULL after throwing. A NULL object means the connection that was opened last.
Link *link_of(Object *connection);
// For functions whose first argument may be left out, which shifts the others. It is there if they have `full_count`.
Link *link_if_given(uint32_t full_count);
// That one, if there is any; this does not throw for the lack of it.
Link *link_default(void);

// Argument `index` (from 0) of such a function, coerced. Borrowed; NULL or zero after throwing.
String *string_argument(uint32_t index);
Array *array_argument(uint32_t index);
int64_t int_argument(uint32_t index);

// With libpq's last message after the prefix. Gives false.
bool link_warn(const Link *link, const char *prefix);
// Raises the notices that have come, under pgsql.log_notice.
void link_log_notices(Link *link);

// The `compare` handler of the extension's objects.
int compare_never(Value left, Value right);

// result.c
Value result_new(Link *link, OWNED PGresult *rows);
// All rows, by PGSQL_ASSOC or its kin.
Array *result_all_rows(Object *result, int64_t mode);
// False after throwing.
bool is_fetch_mode(int64_t mode, uint32_t position);
