// codegen/fast/fast.h: the fast version of a routine, which follows its plan.
#pragma once

#include "codegen/llvm/module.h"

// Also marks, in the plan, the operations at which the generic version must be able to take over.
void fast_define(Module *module, const Program *program, const Routine *routine);
