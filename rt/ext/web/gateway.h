// rt/ext/web/gateway.h: runs a script for a web request, whichever way that came.
//
// A server hands over a whole request, as CGI variables and a body, and takes the response through a Responder.
// Other extensions take part by offering a RequestListener.
#pragma once

#include "rt/core/request/host.h"

// It is the server's, and stays as it is until the response is finished.
typedef struct WebRequest {
    const char *variables;  // names and values by turns, each ending in NUL; an empty name ends them
    const char *body;
    size_t body_size;
} WebRequest;

#define FOR_EACH_VARIABLE(name, value, list)                                            \
    for (const char *name = (list), *value; *name && (value = name + strlen(name) + 1); \
         name = value + strlen(value) + 1)

// NULL if there is none.
const char *variables_value(const char *list, const char *name);

typedef struct Responder {
    const char *name;             // PHP_SAPI
    const char *const *defaults;  // as a Host's
    void (*configure)(void);
    // Once, and before the others. `reason` may be NULL. Each of the lines is as header() was given it.
    void (*send_head)(int status, const char *reason, const Array *lines);
    // These give false if the client has gone.
    bool (*write)(const char *bytes, size_t length);
    bool (*flush)(void);
    // The response is whole. Unless the script goes on, the server has its turn next, and may send it then.
    void (*finish)(bool goes_on);
    const char *folder;  // the working folder between requests, if that is known

    // As `php -S` takes one: it runs first, and leaves the request to the server by returning false. May be NULL.
    const char *router;
    void (*decline)(void);  // the router has left it a request that names no script

    // A script that runs in place of all others, and asks for each request in turn. May be NULL.
    const char *loop_script;
    bool (*await)(WebRequest *next);  // false if there will be no more
} Responder;

// Runs SCRIPT_FILENAME, and finishes the response. Under a loop script, there is no request to start with.
void gateway_run(const Responder *responder, const WebRequest *web_request);

// What an extension may offer as a "request listener". Any function may be NULL.
typedef struct RequestListener {
    void (*prepare_server)(void);  // once, with the settings applied, before any worker is forked
    void (*start)(void);           // the superglobals are ready, and the script is about to run
    void (*end_round)(void);       // a worker loop has answered a request, and PHP's own request goes on
} RequestListener;

typedef struct Upload {
    String *field, *name, *path;  // the last may be NULL
    int error;                    // one of the UPLOAD_ERR_ constants
    size_t size;
} Upload;

// What one extension may offer as an "upload listener". It hears of the parts of a form that is read at start-up, by
// when $_GET and $_COOKIE are ready.
typedef struct UploadListener {
    void (*note_field)(String *name, String *value);
    void (*note_file)(const Upload *upload);
    void (*note_end)(size_t body_size);
} UploadListener;
