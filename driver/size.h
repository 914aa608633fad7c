// driver/size.h: --emit=size, which shows what takes the room in an executable.
#pragma once

#include "sema/program/program.h"

// `map` is the linker's account of an executable of `total` bytes.
void size_print(FILE *stream, const Program *program, Text map, size_t total);
// From NAME to the number of bytes that the executable has of libNAME.a.
Map size_of_each_archive(Text map);
