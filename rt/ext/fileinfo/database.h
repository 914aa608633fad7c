// rt/ext/fileinfo/database.h: the database of file types that is built into the program.
#pragma once

#include <magic.h>
#include <stddef.h>

// Written by tools/magic_database.py, in zlib's format and in the byte order of the machine that built tusk.
extern const unsigned char fileinfo_packed[];
extern const size_t fileinfo_packed_size, fileinfo_database_size;

// The process owns it and all callers share it, so set its flags before each use.
magic_t fileinfo_builtin_database(void);
