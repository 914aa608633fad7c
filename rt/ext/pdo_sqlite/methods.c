// rt/ext/pdo_sqlite/methods.c: the class Pdo\Sqlite.
#include "rt/core/files/disk.h"
#include "rt/ext/pdo_sqlite/pdo_sqlite.h"

// NULL after throwing.
static SqliteDatabase *database_of(Object *self) {
    PdoConnection *connection = pdo_connection_of(self);
    return connection ? pdo_sqlite_database(connection) : NULL;
}

bool php_Pdo_Sqlite__createFunction(Object *self, String *function_name, const Callable *callback, int64_t num_args,
                                    int64_t flags) {
    SqliteDatabase *database = database_of(self);
    return database && sqlite_add_callback(database, CALLBACK_FUNCTION, function_name, callback, NULL, num_args, flags);
}

bool php_Pdo_Sqlite__createAggregate(Object *self, String *name, const Callable *step, const Callable *finalize,
                                     int64_t numArgs) {
    SqliteDatabase *database = database_of(self);
    return database && sqlite_add_callback(database, CALLBACK_AGGREGATE, name, step, finalize, numArgs, 0);
}

bool php_Pdo_Sqlite__createCollation(Object *self, String *name, const Callable *callback) {
    SqliteDatabase *database = database_of(self);
    return database && sqlite_add_callback(database, CALLBACK_COLLATION, name, callback, NULL, 0, 0);
}

void php_Pdo_Sqlite__setAuthorizer(Object *self, const Callable *callback) {
    SqliteDatabase *database = database_of(self);
    if (database) sqlite_set_authorizer(database, callback);
}

void php_Pdo_Sqlite__loadExtension(Object *self, String *name) {
    if (!name->length)
        throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    else if (database_of(self))
        throw_error(CLASS(PDOException), "Unable to load extension \"%s\"%s", name->bytes,
                    disk_stat(name->bytes, &(FileStatus){0}) == 0 ? SQLITE_NO_EXTENSIONS : "");
}

Value php_Pdo_Sqlite__openBlob(Object *self, String *table, String *column, int64_t rowid, String *dbname,
                               int64_t flags) {
    PdoConnection *connection = pdo_connection_of(self);
    if (!connection) return VALUE_FALSE;
    SqliteDatabase *database = pdo_sqlite_database(pdo_connection_retain(connection));
    Value stream = sqlite_open_blob(database, self, dbname ? dbname->bytes : "main", table, column, rowid, flags);
    if (stream.tag == TAG_FALSE) raise_warning("Unable to open blob: %s", sqlite3_errmsg(database->handle));
    pdo_connection_release(connection);
    return stream;
}
