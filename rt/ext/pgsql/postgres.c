#include "rt/ext/pgsql/postgres.h"

#include <stdlib.h>

#include "rt/core/files/disk.h"
#include "rt/platform/name_services.h"

// Connections.

static bool names_file(const PQconninfoOption *option) {
    static const char *const keywords[] = {"sslcert", "sslkey", "sslrootcert", "sslcrl", "sslcrldir", "passfile"};
    for (size_t i = 0; i < LENGTH_OF(keywords); i++)
        if (strcmp(option->keyword, keywords[i]) == 0)
            return option->val && *option->val && strcmp(option->val, "system") != 0;
    return false;
}

void postgres_add_setting(Buffer *settings, const char *keyword, const char *value) {
    buffer_add_format(settings, " %s='", keyword);
    for (; *value; value++) {
        if (*value == '\'' || *value == '\\') buffer_add_byte(settings, '\\');
        buffer_add_byte(settings, *value);
    }
    buffer_add_byte(settings, '\'');
}

// libpq opens certificates by itself, and they may have been shipped in the executable.
static String *with_real_paths(const char *settings) {
    PQconninfoOption *options = PQconninfoParse(settings, NULL);
    if (!options) return string_from_c(settings);  // for connecting to say what is wrong
    Buffer rewritten = {0};
    for (const PQconninfoOption *option = options; option->keyword; option++) {
        String *path = names_file(option) ? disk_system_path(option->val, true) : NULL;
        if (option->val) postgres_add_setting(&rewritten, option->keyword, path ? path->bytes : option->val);
        string_release(path);
    }
    PQconninfoFree(options);
    return buffer_finish(&rewritten);
}

static void drop_notice(UNUSED void *context, UNUSED const char *message) {}

PGconn *postgres_connect(const char *settings, bool waits) {
    name_services_prepare();  // libpq looks up the host, and the user's name and home
    request_note_outside();
    String *real = with_real_paths(settings);
    PGconn *server = waits ? PQconnectdb(real->bytes) : PQconnectStart(real->bytes);
    string_release(real);
    PQsetNoticeProcessor(server, drop_notice, NULL);
    return server;
}

bool postgres_is_alive(PGconn *server) {
    // The first read may get only the server's last words.
    for (int i = 0; i < 2; i++) PQconsumeInput(server);
    return PQstatus(server) == CONNECTION_OK;
}

bool postgres_drain(PGconn *server) {
    bool had_any = false;
    for (PGresult *result; (result = PQgetResult(server)); had_any = true) {
        ExecStatusType status = PQresultStatus(result);
        PQclear(result);
        if (status == PGRES_COPY_IN || status == PGRES_COPY_BOTH) PQputCopyEnd(server, "abandoned by the client");
        if (status == PGRES_COPY_OUT || status == PGRES_COPY_BOTH)
            for (char *row; PQgetCopyData(server, &row, false) > 0;) PQfreemem(row);
        if (PQstatus(server) == CONNECTION_BAD && had_any) break;
    }
    return had_any;
}

void postgres_rest(PGconn *server) {
    PQsetNoticeProcessor(server, drop_notice, NULL);
    PQsetnonblocking(server, false);
    postgres_drain(server);
    PGTransactionStatusType status = PQtransactionStatus(server);
    if (status == PQTRANS_INTRANS || status == PQTRANS_INERROR) PQclear(PQexec(server, "ROLLBACK"));
}

// Results.

String *postgres_message(const char *text) {
    size_t length = strlen(text);
    if (length > 2 && text[length - 1] == '.' && text[length - 2] == '\n') length--;
    while (length && (text[length - 1] == '\n' || text[length - 1] == '\r')) length--;
    return string_new(text, length);
}

String *postgres_client_version(void) { return string_format("%d.%d", PQlibVersion() / 10000, PQlibVersion() % 10000); }

int64_t postgres_affected_rows(PGresult *result) { return strtoll(PQcmdTuples(result), NULL, 10); }

static String *look_up(PGconn *server, const char *column, const char *catalog, Oid oid) {
    String *query = string_format("SELECT %s FROM pg_catalog.%s WHERE oid = %u", column, catalog, oid);
    PGresult *result = PQexec(server, query->bytes);
    String *name = PQntuples(result) ? string_from_c(PQgetvalue(result, 0, 0)) : NULL;
    PQclear(result);
    string_release(query);
    return name;
}

String *postgres_table_name(PGconn *server, Oid table) {
    return table == InvalidOid ? NULL : look_up(server, "relname", "pg_class", table);
}

String *postgres_type_name(PGconn *server, Oid type) {
    static const struct {
        Oid oid;
        const char *name;
    } common[] = {{16, "bool"},    {17, "bytea"},   {20, "int8"},      {21, "int2"},   {23, "int4"},       {25, "text"},
                  {700, "float4"}, {701, "float8"}, {1043, "varchar"}, {1082, "date"}, {1114, "timestamp"}};
    for (size_t i = 0; i < LENGTH_OF(common); i++)
        if (common[i].oid == type) return string_from_c(common[i].name);
    return look_up(server, "typname", "pg_type", type);
}

Value postgres_next_notification(PGconn *server, bool by_number, bool by_name, bool omits_empty_payload) {
    static const char *const names[] = {"message", "pid", "payload"};
    PQconsumeInput(server);
    PGnotify *notification = PQnotifies(server);
    if (!notification) return VALUE_FALSE;
    Value parts[] = {value_from_c(notification->relname), value_int(notification->be_pid),
                     value_from_c(notification->extra)};
    size_t count = LENGTH_OF(parts) - (omits_empty_payload && !*notification->extra);
    PQfreemem(notification);
    Array *fields = array_new(count);
    for (size_t i = 0; by_number && i < count; i++) array_append(fields, value_retain(parts[i]));
    for (size_t i = 0; by_name && i < count; i++) array_set_c(fields, names[i], value_retain(parts[i]));
    for (size_t i = 0; i < LENGTH_OF(parts); i++) value_release(parts[i]);
    return value_array(fields);
}

// Escaping.

static String *take_bytes(OWNED void *bytes, size_t length) {
    String *string = bytes ? string_new(bytes, length) : NULL;
    PQfreemem(bytes);
    return string;
}

static String *take_text(OWNED char *text) { return take_bytes(text, text ? strlen(text) : 0); }

String *postgres_escape_text(PGconn *server, const String *text) {
    String *escaped = string_allocate(2 * text->length + 2);
    int has_failed = 0;
    size_t length = server ? PQescapeStringConn(server, escaped->bytes, text->bytes, text->length, &has_failed)
                           : PQescapeString(escaped->bytes, text->bytes, text->length);
    if (!has_failed) return string_resize(escaped, length);
    string_release(escaped);
    return NULL;
}

String *postgres_quote_name(PGconn *server, const char *name, size_t length) {
    return take_text(PQescapeIdentifier(server, name, length));
}
String *postgres_quote_literal(PGconn *server, const String *text) {
    return take_text(PQescapeLiteral(server, text->bytes, text->length));
}

String *postgres_escape_bytes(PGconn *server, const String *bytes) {
    const unsigned char *start = (const unsigned char *)bytes->bytes;
    size_t size;
    return take_text((char *)(server ? PQescapeByteaConn(server, start, bytes->length, &size)
                                     : PQescapeBytea(start, bytes->length, &size)));
}

String *postgres_unescape_bytes(const char *text) {
    size_t length = 0;
    unsigned char *bytes = PQunescapeBytea((const unsigned char *)text, &length);
    return take_bytes(bytes, length);
}

// COPY.

// Programs write these with the backslashes of an E'' string, which are kept. A quote must not end it.
static void add_escape_string(Buffer *sql, PGconn *server, const char *text, size_t length) {
    buffer_add_c(sql, "E'");
    for (const char *end = text + strnlen(text, length); text < end;) {
        if (*text == '\\')
            buffer_add_byte(sql, text + 1 < end ? *text++ : '\\');
        else if (*text == '\'')
            buffer_add_byte(sql, '\'');
        size_t size = (size_t)PQmblenBounded(text, PQclientEncoding(server));
        buffer_add(sql, text, size);
        text += size;
    }
    buffer_add_byte(sql, '\'');
}

PGresult *postgres_begin_copy(PGconn *server, CopyPlan plan, bool is_inward) {
    Buffer sql = {0};
    buffer_add_format(&sql, "COPY %s", plan.table->bytes);
    if (plan.columns) buffer_add_format(&sql, " (%s)", plan.columns->bytes);
    buffer_add_format(&sql, " %s WITH DELIMITER ", is_inward ? "FROM STDIN" : "TO STDOUT");
    add_escape_string(&sql, server, plan.separator->length ? plan.separator->bytes : "\t", 1);
    buffer_add_c(&sql, " NULL AS ");
    add_escape_string(&sql, server, plan.null->bytes, plan.null->length);
    String *command = buffer_finish(&sql);
    postgres_drain(server);
    PGresult *result = PQexec(server, command->bytes);
    string_release(command);
    return result;
}

bool postgres_put_row(PGconn *server, const String *row) {
    bool is_ended = row->length && row->bytes[row->length - 1] == '\n';
    return row->length <= INT32_MAX && PQputCopyData(server, row->bytes, (int)row->length) == 1 &&
           (is_ended || PQputCopyData(server, "\n", 1) == 1);
}

String *postgres_get_row(PGconn *server) {
    char *row;
    int length = PQgetCopyData(server, &row, false);
    return length > 0 ? take_bytes(row, (size_t)length) : NULL;
}

PGresult *postgres_end_copy(PGconn *server, bool is_inward) {
    if (is_inward) PQputCopyEnd(server, NULL);
    PGresult *result = PQgetResult(server);
    postgres_drain(server);
    return result;
}
