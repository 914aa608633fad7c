// rt/ext/mysqli/session.c: transactions, and the other commands that have no rows for an answer.
#include "base/byte_order.h"
#include "rt/ext/mysqli/mysqli.h"

static bool run_sql(Object *link, OWNED String *sql) {
    MyConnection *connection = has_thrown() ? NULL : mysqli_connection_of(link, STAGE_USABLE);
    bool is_run =
        connection && (my_query(connection, sql->bytes, sql->length) || mysqli_report_errors(&connection->errors));
    string_release(sql);
    return is_run;
}

static bool run_command(Object *link, enum enum_server_command command, const char *bytes, size_t length) {
    MyConnection *connection = mysqli_connection_of(link, STAGE_USABLE);
    return connection && (my_command(connection, command, bytes, length) || mysqli_report_errors(&connection->errors));
}

bool php_mysqli__autocommit(Object *self, bool enable) {
    return run_sql(self, string_format("SET AUTOCOMMIT=%d", enable));
}

static bool may_be_in_name(char byte) {
    return (ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z') || (byte >= '0' && byte <= '9') ||
           strchr("-_ =", byte);
}

// A transaction's name is only a comment, for the server's logs.
static Buffer start_sql(const char *verb, const String *name) {
    Buffer sql = {0};
    buffer_add_c(&sql, verb);
    if (!name) return sql;
    bool is_whole = true;
    buffer_add_c(&sql, " /*");
    for (const char *at = name->bytes; *at; at++) {
        if (may_be_in_name(*at))
            buffer_add_byte(&sql, *at);
        else
            is_whole = false;
    }
    buffer_add_c(&sql, "*/");
    if (!is_whole)
        builtin_warning("Transaction name has been truncated, since it can only contain the A-Z, a-z, 0-9, \"\\\", "
                        "\"-\", \"_\", and \"=\" characters");
    return sql;
}

bool php_mysqli__begin_transaction(Object *self, int64_t flags, String *name) {
    if (flags < 0) {
        throw_argument_error(CLASS(ValueError), mysqli_position(1), "must be one of the MYSQLI_TRANS_* constants");
        return false;
    }
    if ((name && !mysqli_require_text(name, 2)) || !mysqli_connection_of(self, STAGE_USABLE)) return false;
    Buffer sql = start_sql("START TRANSACTION", name);
    bool has_snapshot = flags & MYSQLI(TRANS_START_WITH_CONSISTENT_SNAPSHOT);
    if (has_snapshot) buffer_add_c(&sql, " WITH CONSISTENT SNAPSHOT");
    if (flags & (MYSQLI(TRANS_START_READ_WRITE) | MYSQLI(TRANS_START_READ_ONLY)))
        buffer_add_format(&sql, "%s READ %s", has_snapshot ? "," : "",
                          flags & MYSQLI(TRANS_START_READ_WRITE) ? "WRITE" : "ONLY");
    return run_sql(self, buffer_finish(&sql));
}

// Two flags that contradict each other say nothing.
static void add_choice(Buffer *sql, bool yes, bool no, const char *if_yes, const char *if_no) {
    if (yes != no) buffer_add_c(sql, yes ? if_yes : if_no);
}

static bool end_transaction(Object *link, const char *verb, int64_t flags, const String *name) {
    if (!mysqli_connection_of(link, STAGE_USABLE)) return false;
    Buffer sql = start_sql(verb, name);
    add_choice(&sql, flags & MYSQLI(TRANS_COR_AND_CHAIN), flags & MYSQLI(TRANS_COR_AND_NO_CHAIN), " AND CHAIN",
               " AND NO CHAIN");
    add_choice(&sql, flags & MYSQLI(TRANS_COR_RELEASE), flags & MYSQLI(TRANS_COR_NO_RELEASE), " RELEASE",
               " NO RELEASE");
    return run_sql(link, buffer_finish(&sql));
}

bool php_mysqli__commit(Object *self, int64_t flags, String *name) {
    return end_transaction(self, "COMMIT", flags, name);
}

bool php_mysqli__rollback(Object *self, int64_t flags, String *name) {
    return end_transaction(self, "ROLLBACK", flags, name);
}

static bool run_on_savepoint(Object *link, const char *verb, const String *name) {
    MyConnection *connection = mysqli_connection_of(link, STAGE_USABLE);
    if (!connection || !mysqli_require_text(name, 1)) return false;
    Buffer sql = {0};
    buffer_add_format(&sql, "%s `", verb);
    for (const char *at = name->bytes, *end = at + name->length; at < end;) {
        size_t length = my_character_length(connection, at, end);
        buffer_add(&sql, at, length);
        if (*at == '`') buffer_add_byte(&sql, '`');
        at += length;
    }
    buffer_add_byte(&sql, '`');
    return run_sql(link, buffer_finish(&sql));
}

bool php_mysqli__savepoint(Object *self, String *name) { return run_on_savepoint(self, "SAVEPOINT", name); }

bool php_mysqli__release_savepoint(Object *self, String *name) {
    return run_on_savepoint(self, "RELEASE SAVEPOINT", name);
}

bool php_mysqli__select_db(Object *self, String *database) {
    return run_command(self, COM_INIT_DB, database->bytes, strlen(database->bytes));
}

bool php_mysqli__ping(Object *self) { return run_command(self, COM_PING, "", 0); }

bool php_mysqli__dump_debug_info(Object *self) {
    MyConnection *connection = mysqli_connection_of(self, STAGE_USABLE);
    return connection && my_command(connection, COM_DEBUG, "", 0);
}

bool php_mysqli__refresh(Object *self, int64_t flags) {
    MyConnection *connection = mysqli_connection_of(self, STAGE_USABLE);
    return connection && my_command(connection, COM_REFRESH, &(char){(char)flags}, 1);
}

bool php_mysqli__kill(Object *self, int64_t process_id) {
    if (process_id <= 0) {
        throw_argument_error(CLASS(ValueError), mysqli_position(1), "must be greater than 0");
        return false;
    }
    MyConnection *connection = mysqli_connection_of(self, STAGE_USABLE);
    if (!connection) return false;
    char id[sizeof(uint32_t)];
    store_little(id, (uint64_t)process_id, sizeof id);
    if (!connection->handle || (uint32_t)process_id != mysql_thread_id(connection->handle))
        return run_command(self, COM_PROCESS_KILL, id, sizeof id);
    if (!my_send(connection, COM_PROCESS_KILL, id, sizeof id)) return mysqli_report_errors(&connection->errors);
    connection->state = MY_CLOSED;
    return true;
}

Value php_mysqli__stat(Object *self) {
    MyConnection *connection = mysqli_connection_of(self, STAGE_USABLE);
    return value_string_or_false(connection ? my_server_summary(connection) : NULL);
}

bool php_mysqli__set_charset(Object *self, String *charset) {
    MyConnection *connection = mysqli_connection_of(self, STAGE_USABLE);
    return connection && (my_set_charset(connection, charset) || mysqli_report_errors(&connection->errors));
}

bool php_mysqli__change_user(Object *self, String *username, String *password, String *database) {
    MyConnection *connection = mysqli_connection_of(self, STAGE_USABLE);
    if (!connection) return false;
    return my_change_user(connection, username->bytes, password->bytes, database ? database->bytes : "") ||
           mysqli_report_errors(&connection->errors);
}
