// codegen/llvm/debug.h: DWARF in PHP's terms. Without -g, each of these does nothing.
#pragma once

#include "codegen/llvm/module.h"

// Names the function being built after `module->routine`, and starts on its first line. function_begin calls it.
void debug_begin_function(Module *module);

// An operation, and the call that its routine is inlined into, if any.
typedef struct DebugPosition {
    const Routine *routine;
    uint32_t point;
    const struct DebugPosition *caller;
} DebugPosition;

// What is built from now on belongs to this line.
void debug_set_position(Module *module, const DebugPosition *position);
static inline void debug_set_point(Module *module, const Routine *routine, uint32_t point) {
    debug_set_position(module, &(DebugPosition){routine, point, NULL});
}
// Says that the routine's variables are in this frame's slots throughout the function.
void debug_declare_variables(Module *module, Ir frame);
// Must come before the module is written out.
void debug_finish(Module *module);
