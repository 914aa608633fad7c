// rt/core/request/host.h: whoever runs requests: the command line, or a server. It is all that the runtime knows of
// them.
#pragma once

#include "rt/core/values/array.h"

typedef struct Host {
    // Applies settings of its own, after those that are built in.
    void (*configure)(void);
    // Runs the script, between auto_prepend_file and auto_append_file.
    void (*run_script)(void);
    bool skips_added_files;  // those two
    // False if the reader has gone.
    bool (*write_output)(const char *bytes, size_t length);
    // Takes one line, with its ending, of the log that is used where error_log names none.
    void (*write_log)(const char *bytes, size_t length);
    // For $argv.
    Array *(*arguments)(void);
    // Adds what $_SERVER has beyond the environment, the time and the arguments.
    void (*add_variables)(Array *server);
} Host;
