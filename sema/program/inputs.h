// sema/program/inputs.h: reads files and folders into a program. Each is read once, however it is reached.
#pragma once

#include "sema/program/program.h"
#include "sema/program/root.h"

// Whether it lies in the project's folder or beside the entry, and belongs to no dependency.
bool path_is_own(const Program *program, Text disk_path);

// NULL, with errno set, if it cannot be read or is excluded.
File *program_add_source(Program *program, Text disk_path, Text reason);
void program_add_root(Program *program, const Root *root);
// Adds what a library's file names by a fixed path from __DIR__, wherever the library's packager has put it.
void program_add_library_data(Program *program, const File *file);
