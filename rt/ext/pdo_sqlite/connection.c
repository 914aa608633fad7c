// rt/ext/pdo_sqlite/connection.c: the driver, and its connections.
#include <stdlib.h>

#include "rt/core/library/offer.h"
#include "rt/ext/pdo_sqlite/pdo_sqlite.h"

// Errors.

static const char *state_for(int code) {
    switch (code) {
    case SQLITE_OK: return "00000";
    case SQLITE_NOTFOUND: return "42S02";
    case SQLITE_INTERRUPT: return "01002";
    case SQLITE_NOLFS: return "HYC00";
    case SQLITE_TOOBIG: return "22001";
    case SQLITE_CONSTRAINT: return "23000";
    default: return "HY000";
    }
}

bool pdo_sqlite_fail(const SqliteDatabase *database, PdoError *error) {
    int code = sqlite3_errcode(database->handle);
    pdo_fail(error, state_for(code), code, sqlite3_errmsg(database->handle));
    return false;
}

static void refuse_result(UNUSED SqliteDatabase *database, CallbackKind kind, Value result) {
    String *name = request.frame ? function_full_name(request.frame->function) : string_from_c("main");
    if (result.tag != TAG_INT)
        throw_error(CLASS(TypeError), "%s(): Return value of the %s callback must be of type int, %s returned",
                    name->bytes, kind == CALLBACK_COLLATION ? "collation" : "authorizer", value_name(result));
    else
        throw_error(
            CLASS(ValueError),
            "%s(): Return value of the authorizer callback must be one of Pdo\\Sqlite::OK, Pdo\\Sqlite::DENY, or "
            "Pdo\\Sqlite::IGNORE",
            name->bytes);
    string_release(name);
}

// Links.

static void close_link(void *link) {
    sqlite_close(&((SqliteLink *)link)->database);
    free(link);
}

// A callback that never returned has left SQLite in the middle of a call.
static bool is_alive(void *link) { return !((SqliteLink *)link)->database.call_depth; }

static void rest(void *resting) {
    SqliteLink *link = resting;
    sqlite_close_cursors(&link->database);
    sqlite3_set_authorizer(link->database.handle, NULL, NULL);  // which could forbid the rollback
    if (!sqlite3_get_autocommit(link->database.handle)) sqlite_run(&link->database, "ROLLBACK");
    sqlite3_set_authorizer(link->database.handle, sqlite_authorize, &link->database);
    link->transaction_mode = PDO_SQLITE(TRANSACTION_MODE_DEFERRED);
    sqlite_drop_callbacks(&link->database);
}

static void visit(void *link, Visitor *visitor) { sqlite_visit_callbacks(&((SqliteLink *)link)->database, visitor); }

static void set_timeout(sqlite3 *handle, int64_t seconds) {
    enum { MILLISECONDS = 1000, LONGEST = INT32_MAX / MILLISECONDS };
    sqlite3_busy_timeout(handle, (int)(seconds < 0 ? 0 : seconds > LONGEST ? LONGEST : seconds) * MILLISECONDS);
}

// NULL after throwing.
static String *name_for(const char *source) {
    String *name = !sqlite_is_uri(source)        ? sqlite_name_for_path(source)
                   : *ini_text(INI_OPEN_BASEDIR) ? NULL
                                                 : string_from_c(source);
    if (!name) throw_error(CLASS(PDOException), "open_basedir prohibits opening %s", source);
    return name;
}

static void *connect(PdoConnection *connection, const PdoLogin *login) {
    static const SqliteManners manners = {"PDOSQLite", .counts_final_row = true, .refuse_result = refuse_result};
    enum { USUAL_FLAGS = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, USUAL_TIMEOUT = 60 };
    int flags = (int)pdo_option_int(login->options, PDO_SQLITE(ATTR_OPEN_FLAGS), USUAL_FLAGS);
    int64_t timeout = pdo_option_int(login->options, PDO(ATTR_TIMEOUT), USUAL_TIMEOUT);
    String *name = name_for(login->source);
    SqliteLink *link = name ? calloc(1, sizeof *link) : NULL;
    int code = link ? sqlite_open(&link->database, &manners, name->bytes, flags | SQLITE_OPEN_URI) : SQLITE_NOMEM;
    string_release(name);
    if (code == SQLITE_OK) {
        set_timeout(link->database.handle, timeout);
        return link;
    }
    sqlite3 *handle = link ? link->database.handle : NULL;
    pdo_fail(&connection->error, state_for(code), code, handle ? sqlite3_errmsg(handle) : sqlite3_errstr(code));
    if (link) close_link(link);
    return NULL;
}

// Queries.

static sqlite3 *handle_of(const PdoConnection *connection) { return pdo_sqlite_database(connection)->handle; }

static bool run_text(PdoConnection *connection, const char *sql) {
    SqliteDatabase *database = pdo_sqlite_database(connection);
    return sqlite_run(database, sql) == SQLITE_OK || pdo_sqlite_fail(database, &connection->error);
}

static int64_t run(PdoConnection *connection, String *sql) {
    return run_text(connection, sql->bytes) ? sqlite3_changes64(handle_of(connection)) : -1;
}

static bool begin(PdoConnection *connection) {
    static const char *const commands[] = {"BEGIN DEFERRED TRANSACTION", "BEGIN IMMEDIATE TRANSACTION",
                                           "BEGIN EXCLUSIVE TRANSACTION"};
    return run_text(connection, commands[((SqliteLink *)connection->link)->transaction_mode]);
}

static bool commit(PdoConnection *connection) { return run_text(connection, "COMMIT"); }
static bool roll_back(PdoConnection *connection) { return run_text(connection, "ROLLBACK"); }
static bool is_in_transaction(PdoConnection *connection) { return !sqlite3_get_autocommit(handle_of(connection)); }

static String *last_insert_id(PdoConnection *connection, UNUSED String *name) {
    return string_from_int(sqlite3_last_insert_rowid(handle_of(connection)));
}

static String *quote(PdoConnection *connection, String *text, UNUSED int64_t type) {
    const char *complaint = "SQLite PDO::quote does not support null bytes";
    if (string_has_nul(text)) {
        if (connection->error_mode == PDO(ERRMODE_EXCEPTION)) throw_error(CLASS(PDOException), "%s", complaint);
        if (connection->error_mode == PDO(ERRMODE_WARNING)) builtin_warning("%s", complaint);
        return NULL;
    }
    String *escaped = sqlite_escape(text->bytes), *quoted = string_format("'%s'", escaped->bytes);
    string_release(escaped);
    return quoted;
}

// Attributes.

static bool set_attribute(PdoConnection *connection, int64_t attribute, Value value) {
    int64_t integer;
    switch (attribute) {
    case PDO(ATTR_TIMEOUT):
        if (!pdo_attribute_int(value, &integer)) return false;
        set_timeout(handle_of(connection), integer);
        return true;
    case PDO_SQLITE(ATTR_EXTENDED_RESULT_CODES):
        return pdo_attribute_int(value, &integer) &&
               sqlite3_extended_result_codes(handle_of(connection), integer != 0) == SQLITE_OK;
    case PDO_SQLITE(ATTR_TRANSACTION_MODE):
        if (!pdo_attribute_int(value, &integer) || integer < 0 || integer > PDO_SQLITE(TRANSACTION_MODE_EXCLUSIVE))
            return false;
        ((SqliteLink *)connection->link)->transaction_mode = integer;
        return true;
    default: return false;
    }
}

static Value get_attribute(PdoConnection *connection, int64_t attribute) {
    switch (attribute) {
    case PDO(ATTR_CLIENT_VERSION):
    case PDO(ATTR_SERVER_VERSION): return value_from_c(sqlite3_libversion());
    case PDO_SQLITE(ATTR_TRANSACTION_MODE): return value_int(((SqliteLink *)connection->link)->transaction_mode);
    default: return VALUE_UNDEFINED;
    }
}

static const PdoLegacyMethod legacy_methods[] = {
    {"sqliteCreateFunction", "createFunction"},
    {"sqliteCreateAggregate", "createAggregate"},
    {"sqliteCreateCollation", "createCollation"},
    {0},
};

static const PdoDriver driver = {
    .class = &class_Pdo_Sqlite,
    .legacy_methods = legacy_methods,
    .link_kind = {.is_alive = is_alive, .rest = rest, .close = close_link},
    .connect = connect,
    .visit = visit,
    .run = run,
    .quote = quote,
    .last_insert_id = last_insert_id,
    .begin = begin,
    .commit = commit,
    .roll_back = roll_back,
    .is_in_transaction = is_in_transaction,
    .set_attribute = set_attribute,
    .get_attribute = get_attribute,
    .prepare = pdo_sqlite_prepare,
    .close_statement = pdo_sqlite_close_statement,
    .execute = pdo_sqlite_execute,
    .row_count = pdo_sqlite_row_count,
    .fetch = pdo_sqlite_fetch,
    .describe_column = pdo_sqlite_describe_column,
    .column_value = pdo_sqlite_column_value,
    .column_meta = pdo_sqlite_column_meta,
    .close_cursor = pdo_sqlite_close_cursor,
    .set_statement_attribute = pdo_sqlite_set_statement_attribute,
    .get_statement_attribute = pdo_sqlite_get_statement_attribute,
};

const Offer offers_pdo_sqlite[] = {{PDO_DRIVER_OFFER, "sqlite", &driver}, {0}};
