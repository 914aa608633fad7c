// codegen/generic/step_call.h: chooses the step for some operations, and calls it. See steps/step.h.
#pragma once

#include "codegen/llvm/module.h"

typedef struct StepCall {
    uint32_t op_count;  // zero if no step fits, and then nothing has been built
    Ir answer;          // if the last operation is a test that jumps
} StepCall;

// The step starts at `point`, and does at most `limit` operations.
StepCall step_call(Module *module, const Routine *routine, uint32_t point, uint32_t limit);
// As an argument of a step or of the operation's function.
Ir detail_argument(Module *module, const Op *op);
