// rt/ext/standard/shell.h: commands that the program gives to the shell.
#pragma once

#include "rt/ext/standard/stream/stream.h"

// A pipe from the command's output if `mode` starts with "r", and otherwise to its input. NULL, with errno, on failure.
Stream *shell_open(const String *command, const char *mode);
// Closes it, waits, and gives the exit status.
int shell_close(OWNED Stream *stream);
