// rt/ext/sqlite3/connection.c: the class SQLite3.
#include "rt/core/files/disk.h"
#include "rt/ext/sqlite3/objects.h"

static SqliteConnection *connection_of(Object *object) { return NATIVE(SqliteConnection, object); }
static void destroy(Object *object) { sqlite_close(&connection_of(object)->database); }
static void visit(Object *object, Visitor *visitor) {
    sqlite_visit_callbacks(&connection_of(object)->database, visitor);
}

const ObjectHandlers handlers_SQLite3 = {
    .native_size = NATIVE_SIZE(SqliteConnection), .destroy = destroy, .visit = visit, .holds_outside_memory = true};

// Errors.

bool sqlite_require_open(bool is_open, const char *class_name) {
    if (!is_open)
        throw_error(CLASS(Error), "The %s object has not been correctly initialised or is already closed", class_name);
    return is_open;
}

// NULL after throwing.
static SqliteDatabase *database_of(Object *self) {
    SqliteDatabase *database = &connection_of(self)->database;
    return sqlite_require_open(database->handle, "SQLite3") ? database : NULL;
}

bool sqlite_complain(Object *connection, int code, const char *format, ...) {
    String *message = FORMAT_REST(format);
    if (connection_of(connection)->throws)
        throw_with_code(CLASS(SQLite3Exception), code, "%s", message->bytes);
    else if (!has_thrown())
        builtin_warning("%s", message->bytes);
    string_release(message);
    return false;
}

bool sqlite_complain_of(Object *connection, const char *task) {
    sqlite3 *handle = connection_of(connection)->database.handle;
    return sqlite_complain(connection, sqlite3_errcode(handle), "Unable to %s: %s", task, sqlite3_errmsg(handle));
}

bool php_SQLite3__enableExceptions(Object *self, bool enable) {
    bool did_throw = connection_of(self)->throws;
    if (!enable) builtin_deprecated("Use of warnings for SQLite3 is deprecated");
    connection_of(self)->throws = enable;
    return did_throw;
}

// NULL if it has been closed, and after throwing if it was never open.
static sqlite3 *handle_for_error(Object *self) {
    sqlite_require_open(connection_of(self)->has_opened, "SQLite3");
    return connection_of(self)->database.handle;
}

int64_t php_SQLite3__lastErrorCode(Object *self) {
    sqlite3 *handle = handle_for_error(self);
    return handle ? sqlite3_errcode(handle) : 0;
}

int64_t php_SQLite3__lastExtendedErrorCode(Object *self) {
    sqlite3 *handle = handle_for_error(self);
    return handle ? sqlite3_extended_errcode(handle) : 0;
}

String *php_SQLite3__lastErrorMsg(Object *self) {
    sqlite3 *handle = handle_for_error(self);
    return string_from_c(handle ? sqlite3_errmsg(handle) : "");
}

bool php_SQLite3__enableExtendedResultCodes(Object *self, bool enable) {
    sqlite3 *handle = handle_for_error(self);
    return handle && sqlite3_extended_result_codes(handle, enable) == SQLITE_OK;
}

// Opening and closing.

static void refuse_result(SqliteDatabase *database, CallbackKind kind, Value result) {
    Object *self = OBJECT_OF_NATIVE((SqliteConnection *)database);
    if (kind == CALLBACK_COLLATION)
        builtin_warning(
            "An error occurred while invoking the compare callback (invalid return type).  Collation behaviour is "
            "undefined.");
    else if (result.tag != TAG_INT)
        sqlite_complain(self, 0, "The authorizer callback returned an invalid type: expected int");
    else
        sqlite_complain(self, 0, "The authorizer callback returned an invalid value: %lld", (long long)result.integer);
}

static void open_named(SqliteConnection *connection, const String *name, int flags) {
    static const SqliteManners manners = {"SQLite3", .refuse_result = refuse_result};
    SqliteDatabase *database = &connection->database;
    int code = sqlite_open(database, &manners, name->bytes, flags);
    if (code != SQLITE_OK) {
        throw_error(CLASS(Exception), "Unable to open database: %s",
                    database->handle ? sqlite3_errmsg(database->handle) : sqlite3_errstr(code));
        sqlite_close(database);
        return;
    }
    connection->has_opened = true;
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_DEFENSIVE, (int)ini_bool(INI_SQLITE3_DEFENSIVE), NULL);
}

void php_SQLite3__open(Object *self, String *filename, int64_t flags, UNUSED String *encryptionKey) {
    if (connection_of(self)->database.handle) {
        throw_error(CLASS(Exception), "Already initialised DB Object");
        return;
    }
    String *name = sqlite_name_for_path(filename->bytes);
    if (name) {
        open_named(connection_of(self), name, (int)flags);
    } else {
        name = disk_absolute_path(filename->bytes);
        if (name)
            throw_error(CLASS(Exception), "open_basedir prohibits opening %s", name->bytes);
        else
            throw_error(CLASS(Exception), "Unable to expand filepath");
    }
    string_release(name);
}

bool php_SQLite3__close(Object *self) {
    SqliteDatabase *database = &connection_of(self)->database;
    if (!database->handle) return true;
    if (database->call_depth)
        return sqlite_complain(self, SQLITE_BUSY, "Unable to close database: a callback is running");
    sqlite_close_cursors(database);
    if (sqlite3_close(database->handle) != SQLITE_OK) return sqlite_complain_of(self, "close database");
    database->handle = NULL;
    sqlite_drop_callbacks(database);
    return true;
}

// Queries.

static bool run(Object *self, SqliteDatabase *database, const String *sql) {
    int code = sqlite_run(database, sql->bytes);
    return code == SQLITE_OK || (!has_thrown() && sqlite_complain(self, code, "%s", sqlite3_errmsg(database->handle)));
}

bool php_SQLite3__exec(Object *self, String *query) {
    SqliteDatabase *database = database_of(self);
    return database && run(self, database, query);
}

Value php_SQLite3__prepare(Object *self, String *query) {
    Object *statement = database_of(self) && query->length ? sqlite_statement_new(self, query) : NULL;
    return statement ? value_object(statement) : VALUE_FALSE;
}

// NULL if there is nothing more to do. As in PHP, a query whose result is dropped is run as by exec(), whole.
static Object *statement_for_result(Object *self, const String *query) {
    SqliteDatabase *database = database_of(self);
    if (!database || !query->length) return NULL;
    if (!(frame_marks(request.frame->caller) & POINT_DISCARDS)) return sqlite_statement_new(self, query);
    run(self, database, query);
    return NULL;
}

Value php_SQLite3__query(Object *self, String *query) {
    Object *statement = statement_for_result(self, query);
    Value result = statement ? sqlite_statement_start(statement, false) : VALUE_FALSE;
    object_release(statement);
    return result;
}

static Array *row_by_name(sqlite3_stmt *handle) {
    int count = sqlite3_data_count(handle);
    Array *row = array_new_hashed((size_t)count);
    for (int i = 0; i < count; i++) {
        String *name = string_from_c(sqlite3_column_name(handle, i));
        array_set(row, key_string(name), sqlite_column(handle, i));
        string_release(name);
    }
    return row;
}

Value php_SQLite3__querySingle(Object *self, String *query, bool entireRow) {
    Object *statement = statement_for_result(self, query);
    if (!statement) return VALUE_FALSE;
    SqliteCursor *cursor = &NATIVE(SqliteStatement, statement)->cursor;
    request_note_outside();
    int code = sqlite_cursor_step(cursor);
    Value result = VALUE_FALSE;
    if (code == SQLITE_ROW || code == SQLITE_DONE)
        result = entireRow            ? value_array(row_by_name(cursor->handle))
                 : code == SQLITE_ROW ? sqlite_column(cursor->handle, 0)
                                      : VALUE_NULL;
    else if (!has_thrown())
        sqlite_complain_of(self, "execute statement");
    object_release(statement);
    return result;
}

int64_t php_SQLite3__lastInsertRowID(Object *self) {
    SqliteDatabase *database = database_of(self);
    return database ? sqlite3_last_insert_rowid(database->handle) : 0;
}

int64_t php_SQLite3__changes(Object *self) {
    SqliteDatabase *database = database_of(self);
    return database ? sqlite3_changes64(database->handle) : 0;
}

// Callbacks.

static bool add_callback(Object *self, CallbackKind kind, const String *name, const Callable *callable,
                         const Callable *finish, int64_t argument_count, int64_t flags) {
    SqliteDatabase *database = name->length ? database_of(self) : NULL;
    return database && sqlite_add_callback(database, kind, name, callable, finish, argument_count, flags);
}

bool php_SQLite3__createFunction(Object *self, String *name, const Callable *callback, int64_t argCount,
                                 int64_t flags) {
    return add_callback(self, CALLBACK_FUNCTION, name, callback, NULL, argCount, flags);
}

bool php_SQLite3__createAggregate(Object *self, String *name, const Callable *stepCallback,
                                  const Callable *finalCallback, int64_t argCount) {
    return add_callback(self, CALLBACK_AGGREGATE, name, stepCallback, finalCallback, argCount, 0);
}

bool php_SQLite3__createCollation(Object *self, String *name, const Callable *callback) {
    return add_callback(self, CALLBACK_COLLATION, name, callback, NULL, 0, 0);
}

bool php_SQLite3__setAuthorizer(Object *self, const Callable *callback) {
    SqliteDatabase *database = database_of(self);
    if (database) sqlite_set_authorizer(database, callback);
    return database != NULL;
}

// The rest.

Array *php_SQLite3__version(UNUSED Class *called) {
    Array *version = array_new_hashed(2);
    array_set_c(version, "versionString", value_from_c(sqlite3_libversion()));
    array_set_c(version, "versionNumber", value_int(sqlite3_libversion_number()));
    return version;
}

String *php_SQLite3__escapeString(UNUSED Class *called, String *string) { return sqlite_escape(string->bytes); }

bool php_SQLite3__busyTimeout(Object *self, int64_t milliseconds) {
    SqliteDatabase *database = database_of(self);
    return database && sqlite3_busy_timeout(database->handle, (int)milliseconds) == SQLITE_OK;
}

bool php_SQLite3__loadExtension(Object *self, String *name) {
    if (!name->length) throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    if (has_thrown() || !database_of(self)) return false;
    const char *folder = ini_text(INI_SQLITE3_EXTENSION_DIR);
    if (!*folder) return sqlite_complain(self, 0, "SQLite Extensions are disabled");
    String *path = string_format("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name->bytes);
    bool exists = disk_stat(path->bytes, &(FileStatus){0}) == 0;
    sqlite_complain(self, 0, "Unable to load extension at '%s'%s", path->bytes, exists ? SQLITE_NO_EXTENSIONS : "");
    string_release(path);
    return false;
}

bool php_SQLite3__backup(Object *self, Object *destination, String *sourceDatabase, String *destinationDatabase) {
    SqliteDatabase *source = database_of(self), *target = source ? database_of(destination) : NULL;
    if (!target) return false;
    request_note_outside();
    sqlite3_backup *backup =
        sqlite3_backup_init(target->handle, destinationDatabase->bytes, source->handle, sourceDatabase->bytes);
    if (backup) sqlite3_backup_step(backup, -1);
    int code = backup ? sqlite3_backup_finish(backup) : sqlite3_errcode(target->handle);
    if (code == SQLITE_BUSY || code == SQLITE_LOCKED)
        return sqlite_complain(self, code, "Backup failed: source database is %s",
                               code == SQLITE_BUSY ? "busy" : "locked");
    return code == SQLITE_OK || sqlite_complain(self, code, "Backup failed: %s", sqlite3_errmsg(target->handle));
}

Value php_SQLite3__openBlob(Object *self, String *table, String *column, int64_t rowid, String *database,
                            int64_t flags) {
    SqliteDatabase *open = database_of(self);
    if (!open) return VALUE_FALSE;
    Value stream = sqlite_open_blob(open, self, database->bytes, table, column, rowid, flags);
    if (stream.tag == TAG_FALSE) sqlite_complain_of(self, "open blob");
    return stream;
}
