// rt/sapi/cli/console.h: the host of a command-line program: standard output and error, arguments and TUSK_INI.
#pragma once

#include "rt/core/request/host.h"

// It runs the program's entry. A copy with other `configure` and `run_script` serves for anything else.
extern const Host console_host;

typedef struct Console {
    const char *name;  // $argv[0]
    char **arguments;  // those after it
    // As PHP_SELF, but for a file that the program knows by another path, and empty for code that is in no file.
    const char *script_path;
    bool is_file;
} Console;

extern Console console;

// rt/sapi/cli/php_command.c: does what `php` would with these arguments, and returns the exit status.
int php_command_run(char **arguments);

// As request_run, but as many times as TUSK_REPEAT says.
int console_run(const Host *host);
// If it is a file.
void console_rewind_input(void);
