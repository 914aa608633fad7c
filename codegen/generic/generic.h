// codegen/generic/generic.h: the generic version of a routine: one runtime call for each operation, on the frame's
// slots.
#pragma once

#include "codegen/generic/division.h"
#include "codegen/llvm/module.h"

typedef struct FrameView {
    const Routine *routine;
    Ir frame, sites;
} FrameView;

// The version is whole once each part has been defined.
void generic_define(Module *module, const Division *division, uint32_t part);

// Fast versions fall back on these.
Ir slot_address(Module *module, const FrameView *view, uint32_t slot);
Ir site_address(Module *module, const FrameView *view, const Op *op);
void set_point(Module *module, const FrameView *view, uint32_t point);
Ir has_thrown_ir(Module *module);
// Calls the operation's function and releases the operands that it consumes. Returns what the function did.
Ir call_operation(Module *module, const FrameView *view, const Op *op);
