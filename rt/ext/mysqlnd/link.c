// rt/ext/mysqlnd/link.c: passing a connection from one request to the next.
#include "rt/ext/mysqlnd/link.h"

#include <stdlib.h>

void *my_link_new(size_t size, MyConnection *connection, bool is_persistent) {
    MyLink *link = calloc(1, size);
    if (!link) fatal_error("Out of memory");
    link->connection = my_connection_retain(connection);
    if (is_persistent) connection->link = link;
    return link;
}

MyConnection *my_link_connection(MyLink *link) {
    if (link->connection) return link->connection;
    MyConnection *connection = link->connection = my_connection_new();
    connection->link = link;
    connection->options.allows_local_files = link->allows_local_files;
    if (link->local_file_folder) connection->options.local_file_folder = string_from_c(link->local_file_folder);
    if (link->idle_handle)
        my_connection_adopt(connection, link->idle_handle, string_from_c(link->host_info ? link->host_info : ""));
    connection->charset = link->charset;
    link->idle_handle = NULL;
    return connection;
}

static void keep_text(char **place, const String *text) {
    free(*place);
    *place = text ? strdup(text->bytes) : NULL;
}

void my_link_leave(MyLink *link) {
    MyConnection *connection = link->connection;
    if (!connection) return;
    keep_text(&link->host_info, connection->host_info);
    keep_text(&link->local_file_folder, connection->options.local_file_folder);
    link->allows_local_files = connection->options.allows_local_files;
    link->charset = connection->charset;
    link->was_busy = connection->state != MY_READY || connection->unwanted_statements.length;
    link->idle_handle = my_connection_detach(connection);
    link->connection = NULL;
    connection->link = NULL;
    my_connection_release(connection);
}

bool my_link_is_alive(void *link) {
    MyConnection *connection = my_link_connection(link);
    return connection->state == MY_READY ? my_ping(connection) : connection->state != MY_CLOSED;
}

void my_link_rest(void *link) {
    MyLink *self = link;
    my_link_leave(self);
    MYSQL *handle = self->idle_handle;
    if (!handle) return;
    // An error does not report the status, so without autocommit a transaction may have begun unseen.
    bool is_clean =
        (handle->server_status & (SERVER_STATUS_IN_TRANS | SERVER_STATUS_AUTOCOMMIT)) == SERVER_STATUS_AUTOCOMMIT;
    if (!self->was_busy && (is_clean || !mysql_rollback(handle))) return;
    mysql_close(handle);
    self->idle_handle = NULL;
}

void my_link_close(void *link) {
    MyLink *self = link;
    my_link_leave(self);
    mysql_close(self->idle_handle);
    free(self->host_info);
    free(self->local_file_folder);
    free(self);
}
