// codegen/image/data.h: the program's descriptions and constants, as data in the executable.
//
// sema builds the runtime's own structures in the compiler's memory. Asking for the address of one gives it a symbol,
// shared by all modules. Once all the code has been built, either of the last two functions writes out all that were
// asked for, and all that those point to.
#pragma once

#include "codegen/image/symbols.h"
#include "codegen/llvm/module.h"

typedef enum Version { VERSION_GENERIC, VERSION_FAST, VERSION_ENTRY } Version;

Ir address_of_code(Module *module, const Code *code);  // also that of its first Function
Ir address_of_class(Module *module, const Class *class);
Ir address_of_function(Module *module, const Function *function);
Ir address_of_property(Module *module, const Property *property);
Ir address_of_class_constant(Module *module, const ClassConstant *constant);
Ir address_of_attributes(Module *module, const Attributes *attributes);
Ir address_of_counted(Module *module, Value constant);
Ir address_of_sites(Module *module, const Code *code);
// Of the Value that a constant operand names.
Ir address_of_constant(Module *module, const Routine *routine, uint32_t index);
// The position of that Value in CompiledCode.constants.
size_t constant_number(Symbols *symbols, const Routine *routine, uint32_t index);

// The symbol of one version of a routine's machine code.
const char *version_symbol(const Symbols *symbols, const Routine *routine, Version version);
static inline const char *version_name(const Module *module, const Routine *routine, Version version) {
    return version_symbol(module->symbols, routine, version);
}
// The type of a Body, and of an Entry.
LLVMTypeRef body_type(const Module *module);
LLVMTypeRef entry_type(const Module *module);

// As an object file of its own. LLVM would take twenty times the time and the memory to make the same.
Text data_object(Symbols *symbols, const CodegenOptions *options);
// As globals of the module, for a listing that shows the whole program.
void data_define_in(Module *module);
