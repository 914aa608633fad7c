// sema/program/walk.h: reads a root into a program, less what was not meant to be shipped.
//
// What a flag or a literal path names goes in, and so does a class that an autoload rule covers. Anything else that is
// found in a folder is screened, and noted in `left_out` if it may be private.
#pragma once

#include "sema/program/program.h"

void program_add_root(Program *program, const Root *root);
