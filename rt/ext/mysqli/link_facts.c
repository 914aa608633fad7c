// rt/ext/mysqli/link_facts.c: what a connection knows without asking the server, as functions and as properties.
#include "rt/ext/mysqli/mysqli.h"

Value mysqli_row_count(uint64_t count) { return count == MY_NO_ROW_COUNT ? value_int(-1) : my_unsigned_value(count); }

static MysqliStage link_stage(Object *link) { return NATIVE(MysqliLink, link)->stage; }

static MysqliStage needed_for(uint32_t slot) {
    switch (slot) {
    case SLOT_mysqli__client_info:
    case SLOT_mysqli__client_version:
    case SLOT_mysqli__connect_errno:
    case SLOT_mysqli__connect_error: return STAGE_CLOSED;
    case SLOT_mysqli__errno:
    case SLOT_mysqli__error: return STAGE_CREATED;
    default: return STAGE_USABLE;
    }
}

static Value read_of_server(MYSQL *handle, uint32_t slot) {
    if (!handle) return slot == SLOT_mysqli__server_info ? value_string(string_empty()) : value_int(0);
    switch (slot) {
    case SLOT_mysqli__server_info: return value_from_c(mysql_get_server_info(handle));
    case SLOT_mysqli__server_version: return value_int((int64_t)mysql_get_server_version(handle));
    case SLOT_mysqli__protocol_version: return value_int(mysql_get_proto_info(handle));
    default: return value_int((int64_t)mysql_thread_id(handle));
    }
}

static Value read_link(Object *link, uint32_t slot) {
    MyConnection *connection = NATIVE(MysqliLink, link)->connection;
    switch (slot) {
    case SLOT_mysqli__client_info: return value_string(my_client_info());
    case SLOT_mysqli__client_version: return value_int(php_mysqli_get_client_version());
    case SLOT_mysqli__connect_errno: return value_int(php_mysqli_connect_errno());
    case SLOT_mysqli__connect_error: return value_string_or_null(php_mysqli_connect_error());
    case SLOT_mysqli__errno: return value_int(my_error_code(&connection->errors));
    case SLOT_mysqli__error: return value_string(string_retain(my_error_message(&connection->errors)));
    case SLOT_mysqli__error_list: return value_array(mysqli_errors_as_array(&connection->errors));
    case SLOT_mysqli__sqlstate: return value_string(string_retain(my_error_sqlstate(&connection->errors)));
    case SLOT_mysqli__affected_rows: return mysqli_row_count(connection->outcome.affected_rows);
    case SLOT_mysqli__insert_id: return my_unsigned_value(connection->outcome.insert_id);
    case SLOT_mysqli__warning_count: return value_int(connection->outcome.warning_count);
    case SLOT_mysqli__field_count: return value_int(connection->column_count);
    case SLOT_mysqli__host_info: return value_string(string_retain(connection->host_info));
    case SLOT_mysqli__info: return value_retain(value_string_or_null(connection->info));
    default: return read_of_server(connection->handle, slot);
    }
}

const MysqliProperties mysqli_link_properties = {&class_mysqli, needed_for, link_stage, read_link};

// Null, with a payload of zero, after throwing.
static Value fact(Object *link, uint32_t slot) {
    return mysqli_connection_of(link, STAGE_USABLE) ? read_link(link, slot) : VALUE_NULL;
}

Value php_mysqli_affected_rows(Object *mysql) { return fact(mysql, SLOT_mysqli__affected_rows); }
Value php_mysqli_insert_id(Object *mysql) { return fact(mysql, SLOT_mysqli__insert_id); }
int64_t php_mysqli_errno(Object *mysql) { return fact(mysql, SLOT_mysqli__errno).integer; }
int64_t php_mysqli_field_count(Object *mysql) { return fact(mysql, SLOT_mysqli__field_count).integer; }
int64_t php_mysqli_get_proto_info(Object *mysql) { return fact(mysql, SLOT_mysqli__protocol_version).integer; }
int64_t php_mysqli_get_server_version(Object *mysql) { return fact(mysql, SLOT_mysqli__server_version).integer; }
int64_t php_mysqli_thread_id(Object *mysql) { return fact(mysql, SLOT_mysqli__thread_id).integer; }
int64_t php_mysqli_warning_count(Object *mysql) { return fact(mysql, SLOT_mysqli__warning_count).integer; }
Array *php_mysqli_error_list(Object *mysql) { return fact(mysql, SLOT_mysqli__error_list).array; }
String *php_mysqli_error(Object *mysql) { return fact(mysql, SLOT_mysqli__error).string; }
String *php_mysqli_get_host_info(Object *mysql) { return fact(mysql, SLOT_mysqli__host_info).string; }
String *php_mysqli_info(Object *mysql) { return fact(mysql, SLOT_mysqli__info).string; }
String *php_mysqli_sqlstate(Object *mysql) { return fact(mysql, SLOT_mysqli__sqlstate).string; }
String *php_mysqli__get_server_info(Object *self) { return fact(self, SLOT_mysqli__server_info).string; }

int64_t php_mysqli_connect_errno(void) { return my_error_code(&mysqli_state()->connect_errors); }

String *php_mysqli_connect_error(void) {
    const MyErrors *errors = &mysqli_state()->connect_errors;
    return errors->list ? string_retain(my_error_message(errors)) : NULL;
}

String *php_mysqli__get_client_info(UNUSED Object *self) { return my_client_info(); }

String *php_mysqli_get_client_info(Object *mysql) {
    if (mysql) builtin_deprecated("Passing connection object as an argument is deprecated");
    return my_client_info();
}

int64_t php_mysqli_get_client_version(void) { return CONSTANT_PHP_VERSION_ID; }

bool php_mysqli_thread_safe(void) { return true; }
bool php_mysqli__thread_safe(UNUSED Object *self) { return true; }

// Only a debugging build of PHP writes a trace, as MYSQLI_DEBUG_TRACE_ENABLED tells.
void php_mysqli_debug(UNUSED String *options) {}
void php_mysqli__debug(UNUSED Object *self, UNUSED String *options) {}

Array *php_mysqli_get_client_stats(void) { return my_statistics(NULL); }

Array *php_mysqli__get_connection_stats(Object *self) {
    MyConnection *connection = mysqli_connection_of(self, STAGE_USABLE);
    return connection ? my_statistics(connection) : NULL;
}

// PHP knows utf8mb3 by its older name.
static String *charset_name(const char *name) {
    size_t length = strlen("utf8mb3");
    return strncmp(name, "utf8mb3", length) ? string_from_c(name) : string_format("utf8%s", name + length);
}

String *php_mysqli__character_set_name(Object *self) {
    MyConnection *connection = mysqli_connection_of(self, STAGE_USABLE);
    return connection ? charset_name(connection->charset->csname) : NULL;
}

Object *php_mysqli__get_charset(Object *self) {
    MyConnection *connection = mysqli_connection_of(self, STAGE_USABLE);
    if (!connection) return NULL;
    const MARIADB_CHARSET_INFO *charset = connection->charset;
    Object *description = object_new(CLASS(stdClass));
    Array *fields = object_dynamic_properties(description);
    array_set_c(fields, "charset", value_string(charset_name(charset->csname)));
    array_set_c(fields, "collation", value_string(charset_name(charset->name)));
    array_set_c(fields, "dir", value_from_c(""));
    array_set_c(fields, "min_length", value_int(charset->char_minlen));
    array_set_c(fields, "max_length", value_int(charset->char_maxlen));
    array_set_c(fields, "number", value_int(charset->nr));
    array_set_c(fields, "state", value_int(1));
    array_set_c(fields, "comment",
                value_from_c(strncmp(charset->csname, "utf8", strlen("utf8")) ? "" : "UTF-8 Unicode"));
    return description;
}

String *php_mysqli__real_escape_string(Object *self, String *string) {
    MyConnection *connection = mysqli_connection_of(self, STAGE_USABLE);
    if (!connection) return NULL;
    Buffer escaped = {0};
    my_add_escaped(&escaped, connection, string);
    return buffer_finish(&escaped);
}
