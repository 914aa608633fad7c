// rt/ext/mysqlnd/connection.h: a connection to MySQL or MariaDB, as mysqli and pdo_mysql both use it.
//
// Connector/C logs in, encrypts, compresses and frames packets. Results are read here, because programs depend on how
// PHP types them, counts them against `memory_limit`, and lets them outlive their statement.
//
// A MyConnection is counted and lives on the request's heap. Its owner closes it, or else the end of the request does;
// statements and results that still hold it then fail with "server has gone away". A function that gives false or NULL
// has added to `errors`. Nothing here runs PHP code, except a response that asks for a local file.
#pragma once

#include <mariadb/errmsg.h>
#include <mariadb/mysql.h>

#include "rt/ext/api.h"
#include "rt/ext/mysqlnd/packet.h"

typedef struct MyColumns MyColumns;

// Since the last command, oldest first. Each is an array, as mysqli_error_list() shows it.
typedef struct MyErrors {
    Array *list;  // NULL if there is none
} MyErrors;

void my_errors_add(MyErrors *errors, int64_t code, const char *sqlstate, const char *message);
// One of the client's own, with PHP's text for that CR_ code. Gives false.
bool my_errors_add_known(MyErrors *errors, int code);
void my_errors_copy(MyErrors *target, const MyErrors *source);
INLINE void my_errors_clear(MyErrors *errors) {
    array_release(errors->list);
    errors->list = NULL;
}
// Of the newest. The strings are borrowed.
int64_t my_error_code(const MyErrors *errors);
String *my_error_sqlstate(const MyErrors *errors);
String *my_error_message(const MyErrors *errors);

typedef enum MyTlsPart {
    MY_TLS_KEY,
    MY_TLS_CERTIFICATE,
    MY_TLS_CA,
    MY_TLS_CA_FOLDER,
    MY_TLS_CIPHERS,
    MY_TLS_PARTS
} MyTlsPart;

// Among the CLIENT_ flags.
enum { MY_CLIENT_SKIPS_VERIFICATION = 64 };

// It owns these, and any may be NULL or zero.
typedef struct MyOptions {
    String *tls[MY_TLS_PARTS];
    String *public_key_file;
    String *local_file_folder;  // files under it may be sent, whatever `allows_local_files` says
    Array *first_commands;
    const MARIADB_CHARSET_INFO *charset;
    int64_t connect_timeout, read_timeout;
    uint32_t flags;
    bool allows_local_files;
    bool has_native_numbers;  // also in the results of plain queries
} MyOptions;

// Replaces one of the strings with `text`, or with NULL if that is NULL or empty.
void my_option_set(String **option, String *text);

void my_add_first_command(MyOptions *options, String *sql);
void my_options_swap(MyOptions *one, MyOptions *other);

// What the last response reported.
typedef struct MyOutcome {
    uint64_t affected_rows, insert_id;
    uint32_t warning_count, server_status;
} MyOutcome;

#define MY_NO_ROW_COUNT UINT64_MAX

typedef enum MyState {
    MY_CLOSED,
    MY_READY,
    MY_AWAITING_RESPONSE,
    MY_SENDING_FILE,
    MY_READING_ROWS,
    MY_BETWEEN_RESULTS,
} MyState;

typedef enum MyStatistic {
#define STATISTIC(id, name) MY_COUNT_##id,
#include "rt/ext/mysqlnd/statistics.def"
#undef STATISTIC
    MY_STATISTIC_COUNT,
} MyStatistic;

typedef struct MyConnection {
    uint32_t holders;
    MyState state;
    MYSQL *handle;  // NULL until it is opened, and once its owner has closed it
    MyOptions options;
    MyErrors errors;
    MyOutcome outcome;
    String *host_info, *info;
    const MARIADB_CHARSET_INFO *charset;  // as the program set it. `handle` also follows SET NAMES, for escaping
    uint32_t column_count;
    MyColumns *unclaimed;                         // of a query whose rows nobody has begun to read
    const void *responder;                        // the statement whose results are being read, if it has said so
    Buffer unwanted_statements;                   // the ids of those that were freed while the connection was busy
    bool has_extended_columns, may_omit_columns;  // what MariaDB adds to the protocol
    uint64_t statistics[MY_STATISTIC_COUNT];
    struct MyLink *link;  // NULL unless the connection is persistent
    struct MyConnection *next_open, **place_among_open;
} MyConnection;

MyConnection *my_connection_new(void);
INLINE MyConnection *my_connection_retain(MyConnection *connection) {
    connection->holders++;
    return connection;
}
void my_connection_release(OWNED MyConnection *connection);
// Takes over a handle that is logged in and idle.
void my_connection_adopt(MyConnection *connection, OWNED MYSQL *handle, OWNED String *host_info);
// Gives up the handle, which may be NULL or in the middle of a response.
MYSQL *my_connection_detach(MyConnection *connection);
void my_connection_close(MyConnection *connection);

void my_count(MyConnection *connection, MyStatistic statistic, uint64_t amount);
// With NULL, those of all connections of the request.
Array *my_statistics(const MyConnection *connection);

// The steps of a command.

// Whether one may be sent now.
bool my_is_ready(MyConnection *connection);
bool my_send(MyConnection *connection, enum enum_server_command command, const char *bytes, size_t length);
// The packet is not empty, and holds until the next is read or sent. An error from the server ends the response.
bool my_receive(MyConnection *connection, Packet *packet);
// Ends a connection that can no longer be used, with a CR_ code. Gives false.
bool my_abandon(MyConnection *connection, int code);
// Reads the packet that ends a run of columns or rows.
void my_note_end(MyConnection *connection, Packet packet);
void my_end_response(MyConnection *connection);
// Reads up to the first row. If there are to be rows, it replaces *columns, unless the server says that they still
// hold.
bool my_read_response(MyConnection *connection, MyColumns **columns);

// Whole commands.

// One that has no rows in its response.
bool my_command(MyConnection *connection, enum enum_server_command command, const char *bytes, size_t length);
bool my_send_query(MyConnection *connection, const char *sql, size_t length);
// Reads the response to the query that was sent.
bool my_reap_query(MyConnection *connection);
INLINE bool my_query(MyConnection *connection, const char *sql, size_t length) {
    return my_send_query(connection, sql, length) && my_reap_query(connection);
}
INLINE bool my_query_c(MyConnection *connection, const char *sql) { return my_query(connection, sql, strlen(sql)); }
INLINE bool my_has_more_results(const MyConnection *connection) {
    return connection->outcome.server_status & SERVER_MORE_RESULTS_EXIST;
}
// Also false, with no error, if there is none.
bool my_next_result(MyConnection *connection);
// Reads and drops all that the server has still to say. False if that held an error.
bool my_drain(MyConnection *connection);
// Frees a prepared statement on the server, now or before the next command.
void my_close_statement(MyConnection *connection, uint32_t id);
bool my_ping(MyConnection *connection);
String *my_server_summary(MyConnection *connection);

// connect.c

// The texts are never NULL.
typedef struct MyTarget {
    const char *host, *socket;
    int64_t port;
    const char *user, *password, *database;
} MyTarget;

// How the message starts when the host has no address.
#define MY_UNKNOWN_HOST "php_network_getaddresses: getaddrinfo for"

bool my_connect(MyConnection *connection, const MyTarget *target);
String *my_describe_target(const MyTarget *target);
// Also starts the session afresh.
bool my_change_user(MyConnection *connection, const char *user, const char *password, const char *database);
// Makes a connection that has been used as my_connect would have.
bool my_restart_session(MyConnection *connection, const MyTarget *target);
// Programs look for "mysqlnd" in it to learn that results are typed, and that get_result() exists.
String *my_client_info(void);
// Names a file that the library opens by itself.
void my_set_file_option(MYSQL *handle, enum mysql_option option, const String *path);

// charset.c

// The first is for when it connects, and the second for now.
bool my_choose_charset(MyConnection *connection, const String *name);
bool my_set_charset(MyConnection *connection, const String *name);
// After logging in, asks for this character set and collation, unless the session has them already.
bool my_settle_charset(MyConnection *connection, const MARIADB_CHARSET_INFO *charset);
// Of the character at `start`, where its later bytes could be taken for ASCII; otherwise 1.
size_t my_character_length(const MyConnection *connection, const char *start, const char *end);
// For use between single quotes.
void my_add_escaped(Buffer *buffer, const MyConnection *connection, const String *text);

// local_file.c

// Answers the server's request for a file, with nothing if the program does not allow it. Adds to *refusal then.
void my_send_local_file(MyConnection *connection, String *path, MyErrors *refusal);

// tls.c

bool my_tls_is_wanted(const MyOptions *options);
// `host` must last until the handle has connected.
void my_tls_prepare(MYSQL *handle, const MyOptions *options, const char *host);
