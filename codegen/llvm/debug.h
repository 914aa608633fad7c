// codegen/llvm/debug.h: DWARF in PHP's terms. Without -g, each of these does nothing.
#pragma once

#include "codegen/llvm/module.h"

// Names the function being built after `module->routine`, and starts on its first line. function_begin calls it.
void debug_begin_function(Module *module);
// What is built from now on belongs to this operation's line. One inlined from another routine stays on its call's.
void debug_set_point(Module *module, const Routine *routine, uint32_t point);
// Says that the routine's variables are in this frame's slots throughout the function.
void debug_declare_variables(Module *module, Ir frame);
// Must come before the module is written out.
void debug_finish(Module *module);
