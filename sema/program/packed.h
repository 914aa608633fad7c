// sema/program/packed.h: programs that are published as phars.
//
// The archive is shipped as it is, and read at run time by the extension Phar. Its PHP files are compiled under their
// URLs, and each unit stands for its member for as long as that has what was compiled.
#pragma once

#include "sema/program/program.h"

#define PACKED_SCHEME "phar://"

typedef VECTOR(Input *) Inputs;

// By its name, or by how it ends.
bool file_may_be_packed(Text disk_path);
// If the input is an executable archive, sets its stub and gives its PHP files, which are yet to be compiled.
Inputs packed_unpack(Program *program, Input *input);
// From a member's `disk_path`.
Text packed_url(const ProgramOptions *options, Text disk_path);
// The member that a URL names, by path or by alias, or NULL. An archive that it names by path is added.
File *packed_find(Program *program, Text url, Text reason);
