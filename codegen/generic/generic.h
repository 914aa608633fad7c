// codegen/generic/generic.h: the generic version of a routine: a call of a step for each operation or short run of
// them, on the frame's slots.
#pragma once

#include "codegen/generic/division.h"
#include "codegen/llvm/module.h"

typedef struct FrameView {
    const Routine *routine;
    Ir frame, sites;
} FrameView;

// The version is whole once each part has been defined.
void generic_define(Module *module, const Division *division, uint32_t part);

// long_form.c: for an operation that no step fits. Fast versions fall back on these too.
Ir slot_address(Module *module, const FrameView *view, uint32_t slot);
Ir operand_address(Module *module, const FrameView *view, Operand operand);
Ir site_address(Module *module, const FrameView *view, const Op *op);
void set_point(Module *module, const FrameView *view, uint32_t point);
Ir has_thrown_ir(Module *module);
// Calls the operation's function and releases the operands that it consumes. Returns what the function did.
Ir call_operation(Module *module, const FrameView *view, const Op *op);
