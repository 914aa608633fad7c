// codegen/image/data.h: the program's descriptions and constants, as data in the executable.
//
// sema builds the runtime's own structures in the compiler's memory. Asking for the address of one gives it a symbol,
// shared by all modules; data_define_all then writes out all that were asked for, and all that those point to.
#pragma once

#include "codegen/llvm/module.h"

typedef enum Version { VERSION_GENERIC, VERSION_FAST, VERSION_ENTRY } Version;

Symbols *symbols_new(const Program *program);

Ir address_of_code(Module *module, const Code *code);  // also that of its first Function
Ir address_of_class(Module *module, const Class *class);
Ir address_of_function(Module *module, const Function *function);
Ir address_of_property(Module *module, const Property *property);
Ir address_of_attributes(Module *module, const Attributes *attributes);
Ir address_of_counted(Module *module, Value constant);
Ir address_of_sites(Module *module, const Code *code);
Ir address_of_constants(Module *module, const Routine *routine);

// The symbol of one version of a routine's machine code.
const char *version_name(const Module *module, const Routine *routine, Version version);
// The type of a Body, and of an Entry.
LLVMTypeRef body_type(const Module *module);
LLVMTypeRef entry_type(const Module *module);

// `modules` has one for each of the program's files, where its data goes.
void data_define_all(Module *const *modules);
