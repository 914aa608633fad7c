// rt/ext/mysqlnd/link.h: a connection in a form that can outlast the request, for the pool of persistent ones.
//
// A MyLink comes from malloc. While a request uses it, it holds a MyConnection; between uses, only the library's handle
// and what is needed to make another. The functions that take `void *` fit a PersistentKind.
#pragma once

#include "rt/ext/mysqlnd/connection.h"

typedef struct MyLink {
    MyConnection *connection;
    MYSQL *idle_handle;  // NULL if it is in use, or has been lost
    const MARIADB_CHARSET_INFO *charset;
    char *host_info, *local_file_folder;
    bool allows_local_files, was_busy;
} MyLink;

// A zeroed block of `size` bytes that starts with a link to an open connection.
void *my_link_new(size_t size, MyConnection *connection, bool is_persistent);
// Borrowed. It is closed if the link has been lost.
MyConnection *my_link_connection(MyLink *link);
// Takes the handle from the connection, without a word to the server.
void my_link_leave(MyLink *link);
bool my_link_is_alive(void *link);
void my_link_rest(void *link);
void my_link_close(void *link);
