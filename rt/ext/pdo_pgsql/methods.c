// rt/ext/pdo_pgsql/methods.c: the methods of Pdo\Pgsql.
#include <limits.h>
#include <stdlib.h>

#include "rt/ext/pdo_pgsql/pdo_pgsql.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/platform/descriptor.h"

// The connection, held and with no error, until finish(). NULL after throwing.
static PdoConnection *start(Object *self) {
    PdoConnection *connection = pdo_connection_of(self);
    if (connection) pdo_clear_error(&connection->error);
    return connection ? pdo_connection_retain(connection) : NULL;
}

static bool finish(OWNED PdoConnection *connection, bool is_done) {
    pgsql_deliver_notices(connection->link);
    if (!is_done && !has_thrown()) pdo_report(connection, &connection->error);
    pdo_connection_release(connection);
    return is_done;
}

static PGconn *server_of(const PdoConnection *connection) { return pgsql_server(connection->link); }
static bool fail(PdoConnection *connection) { return pgsql_fail(&connection->error, connection->link, NULL); }

static bool fail_with(PdoConnection *connection, const char *message) {
    pdo_fail(&connection->error, "HY000", PGRES_FATAL_ERROR, message);
    return false;
}

String *php_Pdo_Pgsql__escapeIdentifier(Object *self, String *input) {
    PdoConnection *connection = start(self);
    if (!connection) return NULL;
    PGconn *server = ((PgsqlLink *)connection->link)->server;
    String *quoted = postgres_quote_name(server, input->bytes, input->length);
    if (!quoted) throw_error(CLASS(PDOException), "%s", PQerrorMessage(server));
    finish(connection, true);
    return quoted;
}

int64_t php_Pdo_Pgsql__getPid(Object *self) {
    const PdoConnection *connection = pdo_connection_of(self);
    return connection ? PQbackendPID(((PgsqlLink *)connection->link)->server) : 0;
}

void php_Pdo_Pgsql__setNoticeCallback(Object *self, const Callable *callback) {
    const PdoConnection *connection = pdo_connection_of(self);
    if (!connection) return;
    PgsqlLink *link = connection->link;
    Callable former = link->notice_callback;
    link->notice_callback = callback ? callable_copy(callback) : (Callable){0};
    callable_release(&former);
}

Value php_Pdo_Pgsql__getNotify(Object *self, int64_t mode, int64_t milliseconds) {
    PdoConnection *connection = start(self);
    if (!connection) return VALUE_NULL;
    if (mode == PDO(FETCH_DEFAULT)) mode = connection->fetch_mode;
    if (mode != PDO(FETCH_BOTH) && mode != PDO(FETCH_ASSOC) && mode != PDO(FETCH_NUM))
        throw_argument_error(CLASS(ValueError), 1,
                             "must be one of PDO::FETCH_BOTH, PDO::FETCH_ASSOC, or PDO::FETCH_NUM");
    else if (milliseconds < 0)
        throw_argument_error(CLASS(ValueError), 2, "must be greater than or equal to 0");
    else if (milliseconds > INT_MAX)
        builtin_warning("Timeout was shrunk to %d", INT_MAX);
    PGconn *server = ((PgsqlLink *)connection->link)->server;
    bool by_number = mode != PDO(FETCH_ASSOC), by_name = mode != PDO(FETCH_NUM);
    Value notification = has_thrown() ? VALUE_NULL : postgres_next_notification(server, by_number, by_name, true);
    if (notification.tag == TAG_FALSE && milliseconds && PQstatus(server) == CONNECTION_OK) {
        platform_await(PQsocket(server), READY_TO_READ, (double)milliseconds / 1000);
        notification = postgres_next_notification(server, by_number, by_name, true);
    }
    finish(connection, notification.tag == TAG_ARRAY || PQstatus(server) == CONNECTION_OK || fail(connection));
    return notification;
}

// COPY.

static bool begin_copy(PdoConnection *connection, CopyPlan plan, bool is_inward) {
    return pgsql_check(&connection->error, connection->link,
                       postgres_begin_copy(server_of(connection), plan, is_inward));
}

static bool end_copy(PdoConnection *connection, bool is_inward, bool is_whole) {
    if (is_whole && !has_thrown())
        return pgsql_check(&connection->error, connection->link, postgres_end_copy(server_of(connection), is_inward));
    postgres_drain(server_of(connection));
    return false;
}

typedef struct Upload {
    PdoConnection *connection;
    bool is_whole;
} Upload;

static bool put_row(UNUSED Value key, Value value, void *context) {
    Upload *upload = context;
    String *row = value_to_string(value);
    upload->is_whole =
        !has_thrown() && (postgres_put_row(server_of(upload->connection), row) || fail(upload->connection));
    string_release(row);
    return upload->is_whole;
}

bool php_Pdo_Pgsql__copyFromArray(Object *self, String *table, Value rows, String *separator, String *null,
                                  String *fields) {
    if (rows.tag != TAG_ARRAY && !value_is_instance(rows, CLASS(Traversable)))
        throw_argument_error(CLASS(TypeError), 2, "must be of type Traversable|array, %s given", value_name(rows));
    Upload upload = {has_thrown() ? NULL : start(self), true};
    if (!upload.connection) return false;
    if (!begin_copy(upload.connection, (CopyPlan){table, fields, separator, null}, true))
        return finish(upload.connection, false);
    iterable_for_each(rows, false, put_row, &upload);
    return finish(upload.connection, end_copy(upload.connection, true, upload.is_whole));
}

static bool copy_from_stream(PdoConnection *connection, CopyPlan plan, Stream *stream) {
    if (!begin_copy(connection, plan, true)) return false;
    Upload upload = {connection, true};
    for (String *line; upload.is_whole && (line = stream_read_line(stream, UNLIMITED)); string_release(line))
        put_row(VALUE_NULL, value_string(line), &upload);
    return end_copy(connection, true, upload.is_whole);
}

static bool copy_to_stream(PdoConnection *connection, CopyPlan plan, Stream *stream) {
    if (!begin_copy(connection, plan, false)) return false;
    bool is_whole = true;
    for (String *row; is_whole && (row = postgres_get_row(server_of(connection))); string_release(row))
        is_whole = stream_write_string(stream, row) == (ssize_t)row->length ||
                   fail_with(connection, "Unable to write to file");
    return end_copy(connection, false, is_whole);
}

static bool copy_file(Object *self, CopyPlan plan, String *path, bool is_inward) {
    PdoConnection *connection = start(self);
    if (!connection) return false;
    Stream *stream = stream_open(path, is_inward ? "rb" : "wb", 0, NULL);
    bool is_done =
        stream ? (is_inward ? copy_from_stream : copy_to_stream)(connection, plan, stream)
               : fail_with(connection, is_inward ? "Unable to open the file" : "Unable to open the file for writing");
    stream_close(stream);
    return finish(connection, is_done);
}

bool php_Pdo_Pgsql__copyFromFile(Object *self, String *table, String *filename, String *separator, String *null,
                                 String *fields) {
    return copy_file(self, (CopyPlan){table, fields, separator, null}, filename, true);
}

bool php_Pdo_Pgsql__copyToFile(Object *self, String *table, String *filename, String *separator, String *null,
                               String *fields) {
    return copy_file(self, (CopyPlan){table, fields, separator, null}, filename, false);
}

Value php_Pdo_Pgsql__copyToArray(Object *self, String *table, String *separator, String *null, String *fields) {
    PdoConnection *connection = start(self);
    if (!connection) return VALUE_NULL;
    if (!begin_copy(connection, (CopyPlan){table, fields, separator, null}, false))
        return value_bool(finish(connection, false));
    Array *rows = array_new(0);
    for (String *row; (row = postgres_get_row(server_of(connection)));) array_append(rows, value_string(row));
    if (finish(connection, end_copy(connection, false, true))) return value_array(rows);
    array_release(rows);
    return VALUE_FALSE;
}

// Large objects.

static bool is_oid(const String *text) {
    return strspn(text->bytes, "0123456789") == text->length && strtoull(text->bytes, NULL, 10) <= UINT32_MAX;
}
static Oid oid_of(const String *text) { return (Oid)strtoul(text->bytes, NULL, 10); }

Value php_Pdo_Pgsql__lobCreate(Object *self) {
    PdoConnection *connection = start(self);
    if (!connection) return VALUE_NULL;
    Oid oid = lo_create(server_of(connection), InvalidOid);
    return finish(connection, oid != InvalidOid || fail(connection)) ? value_string(string_from_int(oid)) : VALUE_FALSE;
}

Value php_Pdo_Pgsql__lobOpen(Object *self, String *oid, String *mode) {
    PdoConnection *connection = is_oid(oid) ? start(self) : NULL;
    if (!connection) return VALUE_FALSE;
    Value stream = pgsql_open_lob(connection, oid_of(oid), mode->bytes);
    finish(connection, stream.tag == TAG_RESOURCE || fail(connection));
    return stream;
}

bool php_Pdo_Pgsql__lobUnlink(Object *self, String *oid) {
    PdoConnection *connection = is_oid(oid) ? start(self) : NULL;
    return connection && finish(connection, lo_unlink(server_of(connection), oid_of(oid)) >= 0 || fail(connection));
}
