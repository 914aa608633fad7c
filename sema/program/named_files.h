// sema/program/named_files.h: ships what code names by a path from __DIR__, or can reach in a sub-folder that it names.
#pragma once

#include "sema/program/paths.h"

// The definitions are those of this file. `seen` is a set that the caller keeps between calls.
void program_add_named_files(Program *program, const File *file, const Definitions *definitions, Map *seen);
