// driver/link.h: makes a static executable of the program's objects and the runtime.
#pragma once

#include "driver/target.h"

// Its contents. NULL bytes after the linker, or this function, has printed why it could not. Unless `map_path` is NULL,
// it names a file for the linker's account of what went where.
Text link_executable(const Program *program, const Objects *objects, const Toolchain *toolchain,
                     const CodegenOptions *options, const char *map_path);
// The program's extensions that use the archive libNAME.a, as a list for people to read.
Text link_users_of(const Program *program, Text archive);
