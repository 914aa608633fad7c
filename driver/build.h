// driver/build.h: `tusk build`, and the steps that the other commands share with it.
#pragma once

#include "driver/options.h"

// Adds the Composer project to the options, and reads the program. NULL after printing why it could not.
Program *load_program(Options *options);
// Its contents. NULL bytes after printing why it could not.
Text make_executable(Program *program, Options *options);

// Returns the process's exit status.
int command_build(Options *options);
// The caller removes it. NULL bytes after printing why it could not be made.
Text make_scratch_folder(const char *purpose);
