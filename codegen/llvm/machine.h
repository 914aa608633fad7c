// codegen/llvm/machine.h: optimises a module and turns it into machine code for the target.
#pragma once

#include "codegen/llvm/module.h"

// NULL bytes after printing why it could not. Unless `optimizes`, it takes the quickest way.
Text machine_emit(Module *module, bool optimizes, OutputKind kind);
// Bytes that are equal only for equal modules.
Text machine_fingerprint(Module *module);
