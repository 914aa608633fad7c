// codegen/emit/emit.h: the fast version of a routine that the plan chose, from its operations to LLVM's form.
#pragma once

#include "codegen/llvm/module.h"

// Also marks in the plans where generic versions must be able to take over.
void fast_define(Module *module, const Program *program, const Routine *routine);
// Prints the optimised SSA form.
void fast_print(FILE *stream, const Program *program, const Routine *routine, const CodegenOptions *options);
