// codegen/generic/division.h: the parts in which a routine's generic version is built, and where each can be entered.
//
// LLVM's time and memory grow faster than a function does. So a long routine has several parts, which may be in
// different modules. One leaves for another by setting the frame's point, and every `switch` in them does that too.
#pragma once

#include "codegen/codegen.h"

typedef struct Division {
    const Routine *routine;
    uint32_t part_count, part_size;  // the last part may have fewer operations
    bool *is_entry;                  // by point
} Division;

// Building the routine's fast version finds its exits, so that comes first.
Division divide_routine(const Routine *routine, const CodegenOptions *options);
