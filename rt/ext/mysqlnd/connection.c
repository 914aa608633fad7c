// rt/ext/mysqlnd/connection.c: the life of a connection, and what it counts.
#include "rt/ext/mysqlnd/link.h"
#include "rt/ext/mysqlnd/result.h"

typedef struct ClientState {
    MyConnection *open;
    uint64_t statistics[MY_STATISTIC_COUNT];
} ClientState;

static void close_all(void *state) {
    ClientState *client = state;
    while (client->open) {
        if (client->open->link)
            my_link_leave(client->open->link);
        else
            my_connection_close(client->open);
    }
}

static StateKey client_key = {.size = sizeof(ClientState), .finish = close_all};

void my_option_set(String **option, String *text) {
    String *old = *option;
    *option = text && text->length ? string_retain(text) : NULL;
    string_release(old);
}

void my_add_first_command(MyOptions *options, String *sql) {
    if (!options->first_commands) options->first_commands = array_new(1);
    array_append(options->first_commands, value_string(string_retain(sql)));
}

void my_options_swap(MyOptions *one, MyOptions *other) {
    MyOptions first = *one;
    *one = *other;
    *other = first;
}

static void release_options(MyOptions *options) {
    for (size_t i = 0; i < MY_TLS_PARTS; i++) string_release(options->tls[i]);
    string_release(options->public_key_file);
    string_release(options->local_file_folder);
    array_release(options->first_commands);
}

MyConnection *my_connection_new(void) {
    MyConnection *connection = heap_take(sizeof *connection);
    *connection = (MyConnection){.holders = 1};
    return connection;
}

void my_connection_release(OWNED MyConnection *connection) {
    if (!connection || --connection->holders) return;
    my_connection_close(connection);
    release_options(&connection->options);
    my_errors_clear(&connection->errors);
    string_release(connection->host_info);
    string_release(connection->info);
    buffer_discard(&connection->unwanted_statements);
    heap_give(connection, sizeof *connection);
}

static bool has_extension(MYSQL *handle, uint64_t capability) {
    unsigned long extensions = 0;
    mariadb_get_infov(handle, MARIADB_CONNECTION_EXTENDED_SERVER_CAPABILITIES, &extensions);
    return extensions & (capability >> 32);
}

void my_connection_adopt(MyConnection *connection, OWNED MYSQL *handle, OWNED String *host_info) {
    ClientState *client = request_state(&client_key);
    connection->next_open = client->open;
    if (client->open) client->open->place_among_open = &connection->next_open;
    connection->place_among_open = &client->open;
    client->open = connection;

    connection->handle = handle;
    connection->state = MY_READY;
    connection->charset = handle->charset;
    connection->outcome = (MyOutcome){.server_status = handle->server_status};
    connection->has_extended_columns = has_extension(handle, MARIADB_CLIENT_EXTENDED_METADATA);
    connection->may_omit_columns = has_extension(handle, MARIADB_CLIENT_CACHE_METADATA);
    string_release(connection->host_info);
    connection->host_info = host_info;
}

MYSQL *my_connection_detach(MyConnection *connection) {
    MYSQL *handle = connection->handle;
    if (!handle) return NULL;
    *connection->place_among_open = connection->next_open;
    if (connection->next_open) connection->next_open->place_among_open = connection->place_among_open;
    my_columns_release(connection->unclaimed);
    connection->unclaimed = NULL;
    connection->handle = NULL;
    connection->state = MY_CLOSED;
    return handle;
}

void my_connection_close(MyConnection *connection) { mysql_close(my_connection_detach(connection)); }

void my_count(MyConnection *connection, MyStatistic statistic, uint64_t amount) {
    ClientState *client = request_state(&client_key);
    client->statistics[statistic] += amount;
    connection->statistics[statistic] += amount;
}

Array *my_statistics(const MyConnection *connection) {
    ClientState *client = request_state(&client_key);
    const uint64_t *counts = connection ? connection->statistics : client->statistics;
    Array *table = array_new_hashed(MY_STATISTIC_COUNT);
#define STATISTIC(id, name) array_set_c(table, name, value_string(string_from_int((int64_t)counts[MY_COUNT_##id])));
#include "rt/ext/mysqlnd/statistics.def"
#undef STATISTIC
    return table;
}
