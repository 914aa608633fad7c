// rt/ext/mysqlnd/connect.c: reaching a server and logging in.
#include <stdlib.h>

#include "rt/core/files/disk.h"
#include "rt/ext/mysqlnd/connection.h"
#include "rt/ext/openssl/library.h"
#include "rt/platform/hosts.h"

enum {
    DEFAULT_PORT = 3306,
    LONGEST_TIMEOUT = INT32_MAX / 1000,  // the library counts milliseconds in an int
    FLAGS_OF_PROGRAMS = CLIENT_FOUND_ROWS | CLIENT_NO_SCHEMA | CLIENT_COMPRESS | CLIENT_ODBC | CLIENT_IGNORE_SPACE |
                        CLIENT_INTERACTIVE | CLIENT_MULTI_STATEMENTS | CLIENT_CAN_HANDLE_EXPIRED_PASSWORDS,
};

String *my_client_info(void) { return string_format("mysqlnd %s", constant_PHP_VERSION.value.string->bytes); }

static bool is_local(const MyTarget *target) {
    size_t length = strlen(target->host);
    return !length || !bytes_compare_caseless(target->host, length, "localhost", strlen("localhost"));
}

String *my_describe_target(const MyTarget *target) {
    return is_local(target) ? string_from_c("Localhost via UNIX socket") : string_format("%s via TCP/IP", target->host);
}

static void set_timeout(MYSQL *handle, enum mysql_option option, int64_t seconds, Setting fallback) {
    if (!seconds) seconds = ini_int(fallback);
    unsigned limit = seconds > 0 && seconds < LONGEST_TIMEOUT ? (unsigned)seconds : LONGEST_TIMEOUT;
    mysql_options(handle, option, &limit);
}

static void set_public_key(MYSQL *handle, const MyOptions *options) {
    String *file =
        options->public_key_file ? options->public_key_file : ini_string(INI_MYSQLND_SHA256_SERVER_PUBLIC_KEY);
    if (file && file->length) my_set_file_option(handle, MYSQL_SERVER_PUBLIC_KEY, file);
}

void my_set_file_option(MYSQL *handle, enum mysql_option option, const String *path) {
    String *real = disk_system_path(path->bytes, true);
    mysql_options(handle, option, real ? real->bytes : path->bytes);
    string_release(real);
}

static MYSQL *new_handle(const MyOptions *options, const char *host_name, unsigned protocol) {
    openssl_enter();  // or the library would start OpenSSL with the machine's configuration
    MYSQL *handle = mysql_init(NULL);
    if (!handle) fatal_error("Out of memory");
    mysql_options(handle, MYSQL_OPT_PROTOCOL, &protocol);
    mysql_options(handle, MARIADB_OPT_RESTRICTED_AUTH, "mysql_native_password,caching_sha2_password,sha256_password");
    if (options->charset) mysql_options(handle, MYSQL_SET_CHARSET_NAME, options->charset->csname);
    set_timeout(handle, MYSQL_OPT_CONNECT_TIMEOUT, options->connect_timeout, INI_DEFAULT_SOCKET_TIMEOUT);
    set_timeout(handle, MYSQL_OPT_READ_TIMEOUT, options->read_timeout, INI_MYSQLND_NET_READ_TIMEOUT);
    set_public_key(handle, options);
    my_tls_prepare(handle, options, host_name);
    return handle;
}

static void note_failure(MyErrors *errors, MYSQL *handle, const char *sqlstate) {
    unsigned code = mysql_errno(handle);
    const char *message = mysql_error(handle), *last_bracket = strrchr(message, '(');
    my_errors_clear(errors);
    if (code == CR_CONNECTION_ERROR && last_bracket && !strncmp(message, "Can't connect", strlen("Can't connect")))
        my_errors_add(errors, code, "HY000", strerror((int)strtol(last_bracket + 1, NULL, 10)));
    else if (code == CR_SERVER_LOST)
        my_errors_add_known(errors, CR_SERVER_GONE_ERROR);
    else
        my_errors_add(errors, code == CR_SSL_CONNECTION_ERROR ? CR_CONNECTION_ERROR : code, sqlstate, message);
}

// `address` is NULL for the local socket.
static MYSQL *log_in(MyConnection *connection, const MyTarget *target, const char *host_name, const char *address,
                     uint16_t port) {
    MYSQL *handle = new_handle(&connection->options, host_name, address ? MYSQL_PROTOCOL_TCP : MYSQL_PROTOCOL_SOCKET);
    // As in PHP, the server may ask for local files, and the program's wishes are looked at when it does.
    unsigned long flags = (connection->options.flags & FLAGS_OF_PROGRAMS) | CLIENT_LOCAL_FILES;
    const char *socket = *target->socket ? target->socket : "/tmp/mysql.sock";
    if (mysql_real_connect(handle, address, target->user, target->password, target->database, port, socket, flags))
        return handle;
    note_failure(&connection->errors, handle, "HY000");  // PHP does not pass on the server's state here
    mysql_close(handle);
    return NULL;
}

// Reads "name", "name:port", "::1", "[::1]" or "[::1]:port".
static String *split_host(const char *host, uint16_t *port) {
    const char *closing = *host == '[' ? strchr(host, ']') : NULL, *colon = strchr(closing ? closing : host, ':');
    bool has_port = colon && !strchr(colon + 1, ':');
    if (has_port) *port = (uint16_t)strtol(colon + 1, NULL, 10);
    if (closing) return string_new(host + 1, (size_t)(closing - host - 1));
    return has_port ? string_new(host, (size_t)(colon - host)) : string_from_c(host);
}

static MYSQL *log_in_at_any(MyConnection *connection, const MyTarget *target, const char *name, Addresses addresses) {
    // The library tells a TLS server only the name that it looks up itself. It reads these characters as options.
    bool passes_name = my_tls_is_wanted(&connection->options) && !strpbrk(name, ";=,/");
    for (size_t i = 0; i < addresses.count; i++) {
        char text[ADDRESS_ROOM + 1] = "";
        uint16_t port = 0;
        platform_spell_address(&addresses.items[i], text);
        String *address = split_host(text, &port);
        MYSQL *handle = log_in(connection, target, name, passes_name ? name : address->bytes, port);
        string_release(address);
        if (handle || passes_name || my_error_code(&connection->errors) != CR_CONNECTION_ERROR) return handle;
    }
    return NULL;
}

static MYSQL *log_in_over_network(MyConnection *connection, const MyTarget *target) {
    uint16_t port = target->port ? (uint16_t)target->port : DEFAULT_PORT;
    String *name = split_host(target->host, &port);
    Addresses addresses = {0};
    MYSQL *handle = NULL;
    const char *problem = platform_resolve(name->bytes, port, SOCKET_OF_BYTES, &addresses);
    if (problem) {
        String *message = string_format(MY_UNKNOWN_HOST " %s failed: %s", name->bytes, problem);
        my_errors_add(&connection->errors, CR_CONNECTION_ERROR, "HY000", message->bytes);
        string_release(message);
    } else {
        handle = log_in_at_any(connection, target, name->bytes, addresses);
        free(addresses.items);
    }
    string_release(name);
    return handle;
}

static bool start_session(MyConnection *connection) {
    const MARIADB_CHARSET_INFO *charset = connection->options.charset;
    if (!charset) charset = mariadb_get_charset_by_nr(connection->handle->server_language);
    if (charset && !my_settle_charset(connection, charset)) return false;
    ARRAY_FOR_EACH(command, connection->options.first_commands ? connection->options.first_commands : &empty_array) {
        String *sql = command.value.string;
        if (!my_query(connection, sql->bytes, sql->length) || !my_drain(connection)) return false;
    }
    return true;
}

bool my_connect(MyConnection *connection, const MyTarget *target) {
    request_note_outside();
    my_errors_clear(&connection->errors);
    MYSQL *handle =
        is_local(target) ? log_in(connection, target, "localhost", NULL, 0) : log_in_over_network(connection, target);
    if (handle) {
        my_errors_clear(&connection->errors);
        my_connection_adopt(connection, handle, my_describe_target(target));
        if (!start_session(connection)) my_connection_close(connection);
    }
    my_count(connection, connection->handle ? MY_COUNT_CONNECTED : MY_COUNT_FAILED_TO_CONNECT, 1);
    return connection->handle != NULL;
}

bool my_restart_session(MyConnection *connection, const MyTarget *target) {
    const char no_many_statements[2] = {MYSQL_OPTION_MULTI_STATEMENTS_OFF};
    bool is_fresh = my_change_user(connection, target->user, target->password, target->database) &&
                    my_command(connection, COM_SET_OPTION, no_many_statements, sizeof no_many_statements) &&
                    start_session(connection);
    connection->outcome.affected_rows = 0;
    return is_fresh;
}

bool my_change_user(MyConnection *connection, const char *user, const char *password, const char *database) {
    if (!my_is_ready(connection)) return false;
    MYSQL *handle = connection->handle;
    my_errors_clear(&connection->errors);
    mysql_options(handle, MYSQL_SET_CHARSET_NAME, connection->charset->csname);
    if (mysql_change_user(handle, user, password, *database ? database : NULL)) {
        note_failure(&connection->errors, handle, mysql_sqlstate(handle));
        if (!handle->net.pvio) connection->state = MY_CLOSED;
        return false;
    }
    if (!my_settle_charset(connection, connection->charset)) return false;
    connection->outcome = (MyOutcome){.affected_rows = MY_NO_ROW_COUNT, .server_status = handle->server_status};
    return true;
}
