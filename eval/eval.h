// eval/eval.h: runs code that exists only at run time, from its IR. A program's Image points here if it may need to.
#pragma once

#include "rt/core/request/image.h"

extern const Evaluator evaluator;

// The Body of every routine that is run from its IR.
size_t eval_interpret(Frame *frame);
// As memory_allocate_bytes, from any stack that a program runs on.
void *evaluator_allocate(size_t size);
