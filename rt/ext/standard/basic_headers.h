// rt/ext/standard/basic_headers.h: the status and headers of the response, as the program has set them so far.
#pragma once

#include "rt/ext/api.h"

typedef struct Response {
    Array *lines;
    int64_t code;         // zero on a command line, until one is set
    String *status_line;  // as in header("HTTP/1.1 404 Not Found"); may be NULL
    bool has_content_type;
    Callable callback;
} Response;

Response *response_so_far(void);
// What the program gave as its Content-Type, without parameters. NULL if it gave none.
String *response_declared_type(void);
// Adds the default Content-Type, if that is due.
void response_complete(void);
// Forgets it all, for the next request of a worker loop.
void response_restart(void);
