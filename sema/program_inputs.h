// sema/program_inputs.h: reads files and folders into a program. Each is read once, however it is reached.
#pragma once

#include "sema/program.h"

Text path_as_seen(const ProgramOptions *options, Text disk_path);
Text path_on_disk(const ProgramOptions *options, Text seen_path);

// NULL, with errno set, if it cannot be read or is excluded.
File *program_add_source(Program *program, Text disk_path, Text reason);
void program_add_root(Program *program, const Root *root);
