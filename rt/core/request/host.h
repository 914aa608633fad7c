// rt/core/request/host.h: whoever runs requests: the command line, or a server. It is all that the runtime knows of
// them.
#pragma once

#include "rt/core/values/array.h"

// Where the variables of a web request come from. The first three have the numbers of PHP's INPUT_ constants.
typedef enum WebInput { WEB_POST, WEB_GET, WEB_COOKIE, WEB_MERGED } WebInput;

// What only a web request has.
typedef struct WebHost {
    void (*send_headers)(void);
    void (*flush)(void);
    void (*note_fatal_error)(void);
    // One of the server's, such as REQUEST_METHOD; NULL if there is none.
    const char *(*variable)(const char *name);
    // As it came, before filter.default and whatever the program has since assigned.
    Array *(*input)(WebInput source);
    // For php://input.
    const char *(*body)(size_t *size);
    Array *(*parse_body)(Array *options);  // as request_parse_body()
} WebHost;

typedef struct Host {
    const char *name;             // PHP_SAPI
    const WebHost *web;           // NULL on a command line
    const char *const *defaults;  // "name=value", up to a NULL, which the settings that are built in override; or NULL
    // Applies settings of its own, after those that are built in.
    void (*configure)(void);
    // Runs the script, between auto_prepend_file and auto_append_file.
    void (*run_script)(void);
    bool skips_added_files;  // those two
    // False if the reader has gone.
    bool (*write_output)(const char *bytes, size_t length);
    // Takes one line, with its ending, of the log that is used where error_log names none.
    void (*write_log)(const char *bytes, size_t length);
    // For $argv; NULL if there is to be none.
    Array *(*arguments)(void);
    // Adds what $_SERVER has beyond the environment, the time and the arguments.
    void (*add_variables)(Array *server);
} Host;
