// rt/ext/pgsql/copy.c: moving many rows at once.
#include "rt/ext/pgsql/link.h"

static bool succeeded(Link *link, OWNED PGresult *result) {
    bool is_fine = postgres_succeeded(result);
    PQclear(result);
    link_log_notices(link);
    return is_fine || link_warn(link, "Copy command failed: ");
}

static bool begin(Link *link, CopyPlan plan, uint32_t separator_position, bool is_inward) {
    if (plan.separator->length == 1) return succeeded(link, postgres_begin_copy(link->server, plan, is_inward));
    throw_argument_error(CLASS(ValueError), separator_position, "must be one character");
    return false;
}

Value php_pg_copy_to(Object *connection, String *table_name, String *separator, String *null_as) {
    HELD Link *link = link_of(connection);
    if (!link || !begin(link, (CopyPlan){table_name, NULL, separator, null_as}, 3, false)) return VALUE_FALSE;
    Array *rows = array_new(0);
    for (String *row; (row = postgres_get_row(link->server));) array_append(rows, value_string(row));
    if (succeeded(link, postgres_end_copy(link->server, false))) return value_array(rows);
    array_release(rows);
    return VALUE_FALSE;
}

typedef struct Upload {
    Link *link;
    bool has_failed;
} Upload;

static bool put_row(UNUSED Value key, Value value, void *context) {
    Upload *upload = context;
    String *row = value_to_string(value);
    upload->has_failed =
        has_thrown() || !(postgres_put_row(upload->link->server, row) || link_warn(upload->link, "copy failed: "));
    string_release(row);
    return !upload->has_failed;
}

bool php_pg_copy_from(Object *connection, String *table_name, Value rows, String *separator, String *null_as) {
    HELD Link *link = link_of(connection);
    if (!link || !begin(link, (CopyPlan){table_name, NULL, separator, null_as}, 4, true)) return false;
    Upload upload = {.link = link};
    iterable_for_each(rows, false, put_row, &upload);
    if (!upload.has_failed && !has_thrown()) return succeeded(link, postgres_end_copy(link->server, true));
    postgres_drain(link->server);
    return false;
}

bool php_pg_put_line(UNUSED Value connection, Value query) {
    const String *line = string_argument(query.tag != TAG_UNDEFINED);
    HELD Link *link = link_if_given(2);
    return link && (!PQputline(link->server, line->bytes) || link_warn(link, "Query failed: "));
}

bool php_pg_end_copy(Object *connection) {
    HELD Link *link = link_of(connection);
    return link && (!PQendcopy(link->server) || link_warn(link, "Query failed: "));
}

int64_t php_pg_put_copy_data(Object *connection, String *cmd) {
    HELD Link *link = link_of(connection);
    return link && cmd->length <= INT32_MAX ? PQputCopyData(link->server, cmd->bytes, (int)cmd->length) : -1;
}

int64_t php_pg_put_copy_end(Object *connection, String *error) {
    HELD Link *link = link_of(connection);
    return link ? PQputCopyEnd(link->server, error ? error->bytes : NULL) : -1;
}
