// rt/sapi/site/server.h: how a server is set up. Every one of its processes has the same.
//
// A supervisor forks one front, which holds all the connections, and the workers, which run one request at a time.
// docs/architecture.md says why.
#pragma once

#include "rt/core/request/image.h"
#include "rt/sapi/site/bytes.h"

typedef enum ServerKind {
    SERVER_OF_BUILD,   // runs only the scripts that were shipped
    SERVER_OF_FOLDER,  // `tusk serve`: runs any on the disk
    SERVER_OF_PHP,     // `php -S`, with PHP's rules and none of tusk's
} ServerKind;

typedef enum Service { SERVICE_HTTP, SERVICE_FASTCGI, SERVICE_METRICS, SERVICE_COUNT } Service;

typedef struct Server {
    ServerKind kind;
    WebSite site;
    const char *router;       // of `php -S`; may be NULL
    void (*configure)(void);  // applies settings of its own to each request
    char **arguments;         // to start again with

    // From options.def. Each text may be NULL.
    const char *addresses[SERVICE_COUNT];
    const char *certificate, *key, *user, *loop_script, *access_log, *proxies;
    bool logs_json;
    int64_t worker_count, largest_body, stop_seconds;  // the second is zero until the settings have been read
} Server;

extern Server server;

// The settings that differ from the command line's, as a Host's defaults.
const char *const *server_defaults(void);
// One line on standard error, which is the error log.
void server_log(const char *format, ...) PRINTF_LIKE(1);

// options.c. Both give false after saying what is wrong. The first takes the flags up to the first other word.
typedef enum Action { ACTION_SERVE, ACTION_CGI, ACTION_RUN, ACTION_HELP } Action;
bool options_read(char ***arguments, Action *action);
void options_print_usage(const char *command);

// These give the exit status. For the first, the process must expect many requests.
int supervisor_run(void);
int cgi_run(void);
