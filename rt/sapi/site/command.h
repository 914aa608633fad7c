// rt/sapi/site/command.h: the ways in to a server. Each gives the exit status.
#pragma once

typedef struct DevelopmentServer {
    const char *address;  // of `php -S`; NULL for `tusk serve`
    const char *root;     // may be NULL for `php -S`, and a script for `tusk serve`
    char **arguments;     // the router of the first, if any, or the flags of the second
    void (*configure)(void);
} DevelopmentServer;

// The command line of an executable that --web made.
int site_command_run(char **arguments);
int development_server_run(const DevelopmentServer *development);
