// rt/ext/pdo_mysql/driver.c: connecting, attributes, and what a connection does without a statement.
#include <inttypes.h>
#include <stdlib.h>

#include "rt/core/library/offer.h"
#include "rt/ext/pdo_mysql/pdo_mysql.h"
#include "rt/ext/standard/stream/plain.h"

enum { DEFAULT_TIMEOUT = 30 };

static const char *explain_busy(const MyConnection *server) {
    if (my_has_more_results(server))
        return "Cannot execute queries while there are pending result sets. Consider unsetting the previous "
               "PDOStatement or "
               "calling PDOStatement::closeCursor()";
    return "Cannot execute queries while other unbuffered queries are active.  Consider using "
           "PDOStatement::fetchAll().  "
           "Alternatively, if your code is only ever going to run against mysql, you may enable query buffering by "
           "setting "
           "the PDO::MYSQL_ATTR_USE_BUFFERED_QUERY attribute.";
}

bool pdo_mysql_fail(PdoError *error, const MyErrors *errors, const MyConnection *server) {
    int64_t code = my_error_code(errors);
    const char *message = code == CR_COMMANDS_OUT_OF_SYNC ? explain_busy(server) : my_error_message(errors)->bytes;
    if (code) pdo_fail(error, my_error_sqlstate(errors)->bytes, code, message);
    return false;
}

static bool fail(PdoConnection *connection) {
    MyConnection *server = pdo_mysql_server(connection);
    return pdo_mysql_fail(&connection->error, &server->errors, server);
}

// Connecting.

static void read_text_option(String **option, const Array *given, int64_t attribute) {
    String *text = pdo_option_string(given, attribute);
    my_option_set(option, text);
    string_release(text);
}

static uint32_t read_flags(const Array *given) {
    int64_t verifies = pdo_option_int(given, MYSQL_ATTRIBUTE(SSL_VERIFY_SERVER_CERT), -1);
    return (pdo_option_int(given, MYSQL_ATTRIBUTE(MULTI_STATEMENTS), true) ? CLIENT_MULTI_STATEMENTS : 0) |
           (pdo_option_int(given, MYSQL_ATTRIBUTE(FOUND_ROWS), false) ? CLIENT_FOUND_ROWS : 0) |
           (pdo_option_int(given, MYSQL_ATTRIBUTE(IGNORE_SPACE), false) ? CLIENT_IGNORE_SPACE : 0) |
           (pdo_option_int(given, MYSQL_ATTRIBUTE(COMPRESS), false) ? CLIENT_COMPRESS : 0) |
           (verifies == -1 ? 0
            : verifies     ? CLIENT_SSL_VERIFY_SERVER_CERT
                           : MY_CLIENT_SKIPS_VERIFICATION);
}

static void read_options(MyOptions *options, const Array *given) {
    static const int64_t tls_attributes[MY_TLS_PARTS] = {MYSQL_ATTRIBUTE(SSL_KEY), MYSQL_ATTRIBUTE(SSL_CERT),
                                                         MYSQL_ATTRIBUTE(SSL_CA), MYSQL_ATTRIBUTE(SSL_CAPATH),
                                                         MYSQL_ATTRIBUTE(SSL_CIPHER)};
    for (size_t i = 0; i < MY_TLS_PARTS; i++) read_text_option(&options->tls[i], given, tls_attributes[i]);
    read_text_option(&options->public_key_file, given, MYSQL_ATTRIBUTE(SERVER_PUBLIC_KEY));
    read_text_option(&options->local_file_folder, given, MYSQL_ATTRIBUTE(LOCAL_INFILE_DIRECTORY));
    if (options->local_file_folder && !basedir_allows(options->local_file_folder->bytes))
        my_option_set(&options->local_file_folder, NULL);
    options->allows_local_files = pdo_option_int(given, MYSQL_ATTRIBUTE(LOCAL_INFILE), false);
    options->connect_timeout = array_count(given) ? pdo_option_int(given, PDO(ATTR_TIMEOUT), DEFAULT_TIMEOUT) : 0;
    options->flags = read_flags(given);
    String *first_command = pdo_option_string(given, MYSQL_ATTRIBUTE(INIT_COMMAND));
    if (first_command) my_add_first_command(options, first_command);
    string_release(first_command);
}

static const char *field_or(const Array *fields, const char *name, const char *otherwise) {
    Value *field = array_find_c(fields, name);
    return field ? field->string->bytes : otherwise;
}

static bool open_server(MyConnection *server, const PdoLogin *login, const Array *fields) {
    Value *charset = array_find_c(fields, "charset");
    if (charset && !my_choose_charset(server, charset->string)) return false;
    return my_connect(server,
                      &(MyTarget){
                          .host = field_or(fields, "host", "localhost"),
                          .socket = field_or(fields, "unix_socket", ini_text(INI_PDO_MYSQL_DEFAULT_SOCKET)),
                          .port = strtol(field_or(fields, "port", "0"), NULL, 10),
                          .user = login->user ? login->user->bytes : field_or(fields, "user", ""),
                          .password = login->password ? login->password->bytes : field_or(fields, "password", ""),
                          .database = field_or(fields, "dbname", ""),
                      });
}

static bool switch_autocommit(MyConnection *server, bool is_on) {
    return my_query_c(server, is_on ? "SET AUTOCOMMIT=1" : "SET AUTOCOMMIT=0");
}

static void *connect_to_server(PdoConnection *connection, const PdoLogin *login) {
    MyConnection *server = my_connection_new();
    Array *fields = pdo_parse_source(login->source);
    bool commits_automatically = pdo_option_int(login->options, PDO(ATTR_AUTOCOMMIT), true);
    PdoMysqlLink *link = NULL;
    read_options(&server->options, login->options);
    if (!has_thrown() && open_server(server, login, fields) &&
        (commits_automatically || switch_autocommit(server, false))) {
        link = my_link_new(sizeof *link, server, connection->is_persistent);
        link->commits_automatically = commits_automatically;
        link->emulates = pdo_option_int(login->options, PDO(ATTR_EMULATE_PREPARES), true);
        link->stores_results = pdo_option_int(login->options, MYSQL_ATTRIBUTE(USE_BUFFERED_QUERY), true);
    } else {
        pdo_mysql_fail(&connection->error, &server->errors, server);
    }
    array_release(fields);
    my_connection_release(server);
    return link;
}

// Commands.

static int64_t run(PdoConnection *connection, String *sql) {
    MyConnection *server = pdo_mysql_server(connection);
    bool is_run = my_query(server, sql->bytes, sql->length);
    uint64_t count = server->outcome.affected_rows;
    // As in PHP, rows that nobody asked for are left in the way of the next command.
    if (is_run && count == MY_NO_ROW_COUNT) return 0;
    if (is_run && my_drain(server)) return (int64_t)count;
    fail(connection);
    return -1;
}

static String *quote(PdoConnection *connection, String *text, int64_t type) {
    bool is_national = !(type & PDO(PARAM_STR_CHAR)) &&
                       ((type & PDO(PARAM_STR_NATL)) || pdo_mysql_link(connection)->has_national_strings);
    Buffer quoted = {0};
    buffer_reserve(&quoted, heap_checked_size(text->length, 2, sizeof "N''"));
    buffer_add_c(&quoted, is_national ? "N'" : "'");
    my_add_escaped(&quoted, pdo_mysql_server(connection), text);
    buffer_add_byte(&quoted, '\'');
    return buffer_finish(&quoted);
}

static String *last_insert_id(PdoConnection *connection, UNUSED String *name) {
    return string_format("%" PRIu64, pdo_mysql_server(connection)->outcome.insert_id);
}

static bool run_c(PdoConnection *connection, const char *sql) {
    return my_query_c(pdo_mysql_server(connection), sql) || fail(connection);
}

static bool begin(PdoConnection *connection) { return run_c(connection, "START TRANSACTION"); }
static bool commit(PdoConnection *connection) { return run_c(connection, "COMMIT"); }
static bool roll_back(PdoConnection *connection) { return run_c(connection, "ROLLBACK"); }

static bool is_in_transaction(PdoConnection *connection) {
    return pdo_mysql_server(connection)->outcome.server_status & SERVER_STATUS_IN_TRANS;
}

static PdoDialect dialect(PdoConnection *connection) {
    bool lacks_backslashes = pdo_mysql_server(connection)->outcome.server_status & SERVER_STATUS_NO_BACKSLASH_ESCAPES;
    return lacks_backslashes ? DIALECT_MYSQL_NO_BACKSLASHES : DIALECT_MYSQL;
}

static size_t character_length(PdoConnection *connection, const char *start, const char *end) {
    return my_character_length(pdo_mysql_server(connection), start, end);
}

int64_t php_Pdo_Mysql__getWarningCount(Object *self) {
    PdoConnection *connection = pdo_connection_of(self);
    return connection ? pdo_mysql_server(connection)->outcome.warning_count : 0;
}

// Attributes.

// NULL for any other attribute.
static bool *find_switch(PdoMysqlLink *link, int64_t attribute) {
    switch (attribute) {
    case PDO(ATTR_AUTOCOMMIT): return &link->commits_automatically;
    case PDO(ATTR_EMULATE_PREPARES):
    case MYSQL_ATTRIBUTE(DIRECT_QUERY): return &link->emulates;
    case MYSQL_ATTRIBUTE(USE_BUFFERED_QUERY): return &link->stores_results;
    case PDO(ATTR_FETCH_TABLE_NAMES): return &link->names_tables;
    default: return NULL;
    }
}

static bool set_attribute(PdoConnection *connection, int64_t attribute, Value value) {
    PdoMysqlLink *link = pdo_mysql_link(connection);
    if (attribute == PDO(ATTR_DEFAULT_STR_PARAM)) {
        int64_t type;
        if (!pdo_attribute_int(value, &type)) return false;
        link->has_national_strings = type == PDO(PARAM_STR_NATL);
        return true;
    }
    bool *setting = find_switch(link, attribute), is_on;
    if (!setting || !pdo_attribute_bool(value, &is_on)) return false;
    if (attribute == PDO(ATTR_AUTOCOMMIT) && is_on != *setting &&
        !switch_autocommit(pdo_mysql_server(connection), is_on))
        return fail(connection);
    *setting = is_on;
    return true;
}

static Value server_summary(PdoConnection *connection) {
    String *summary = my_server_summary(pdo_mysql_server(connection));
    if (!summary) fail(connection);
    return summary ? value_string(summary) : VALUE_UNDEFINED;
}

static Value get_attribute(PdoConnection *connection, int64_t attribute) {
    PdoMysqlLink *link = pdo_mysql_link(connection);
    MyConnection *server = pdo_mysql_server(connection);
    switch (attribute) {
    case PDO(ATTR_CLIENT_VERSION): return value_string(my_client_info());
    case PDO(ATTR_SERVER_VERSION): return value_from_c(server->handle ? mysql_get_server_info(server->handle) : "");
    case PDO(ATTR_CONNECTION_STATUS): return value_retain(value_string_or_null(server->host_info));
    case PDO(ATTR_SERVER_INFO): return server_summary(connection);
    case PDO(ATTR_DEFAULT_STR_PARAM):
        return value_int(link->has_national_strings ? PDO(PARAM_STR_NATL) : PDO(PARAM_STR_CHAR));
    case MYSQL_ATTRIBUTE(LOCAL_INFILE): return value_bool(server->options.allows_local_files);
    case MYSQL_ATTRIBUTE(LOCAL_INFILE_DIRECTORY):
        return value_retain(value_string_or_null(server->options.local_file_folder));
    default: return find_switch(link, attribute) ? value_bool(*find_switch(link, attribute)) : VALUE_UNDEFINED;
    }
}

static const PdoDriver driver = {
    .class = &class_Pdo_Mysql,
    .link_kind = {.is_alive = my_link_is_alive, .rest = my_link_rest, .close = my_link_close},
    .connect = connect_to_server,
    .run = run,
    .quote = quote,
    .last_insert_id = last_insert_id,
    .begin = begin,
    .commit = commit,
    .roll_back = roll_back,
    .is_in_transaction = is_in_transaction,
    .set_attribute = set_attribute,
    .get_attribute = get_attribute,
    .dialect = dialect,
    .character_length = character_length,
    .prepare = pdo_mysql_prepare,
    .close_statement = pdo_mysql_close_statement,
    .execute = pdo_mysql_execute,
    .row_count = pdo_mysql_row_count,
    .fetch = pdo_mysql_fetch,
    .describe_column = pdo_mysql_describe_column,
    .column_value = pdo_mysql_column_value,
    .column_meta = pdo_mysql_column_meta,
    .next_rowset = pdo_mysql_next_rowset,
    .close_cursor = pdo_mysql_close_cursor,
    .keeps_errors_apart = true,
};

const Offer offers_pdo_mysql[] = {
    {PDO_DRIVER_OFFER, "mysql", &driver},
    {"information", "pdo_mysql", "PDO Driver for MySQL => enabled\nClient API version => mysqlnd\n"},
    {0},
};
