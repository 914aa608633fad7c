// driver/pack.h: a target's folder of archives as one file. docs/releasing.md has the format.
//
// A pack may be any bytes at all: nothing is written until all of it has been checked, and then only inside one folder.
#pragma once

#include "base/file.h"

typedef struct Pack {
    Text triple;
    Text tusk_version;     // for people
    Text runtime_version;  // which tusk it fits
    Text body;             // the files, compressed
} Pack;

// These give false after printing why they could not.

// Writes the files of `folder` and of the folders in it, under the heading that `pack` gives.
bool pack_write(Text path, Pack pack, Text folder);
bool pack_read(Text path, Pack *pack);
// `path` is where the pack was read from.
bool pack_extract(Text path, const Pack *pack, Text folder);
