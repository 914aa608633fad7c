// codegen/fast.h: the fast version of a routine, which follows its plan.
#pragma once

#include "codegen/module.h"

void fast_define(Module *module, const Program *program, const Routine *routine);
