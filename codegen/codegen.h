// codegen/codegen.h: from a program's IR to object files, through LLVM's C API.
//
// Every target is 64-bit with natural alignment, so the runtime's structures have the host's layout on all of them.
#pragma once

#include "sema/program.h"

typedef enum OutputKind { OUTPUT_OBJECT, OUTPUT_ASSEMBLY, OUTPUT_LLVM } OutputKind;

typedef struct CodegenOptions {
    const char *triple;
    const char *cpu;
    bool fails_guards;  // makes guards fail on purpose, to test the exits
    int jobs;
} CodegenOptions;

typedef VECTOR(Text) Paths;

// Writes the program as several object files in `folder`, in parallel. False after printing why it could not.
bool codegen_objects(const Program *program, const CodegenOptions *options, const char *folder, Paths *objects);
// Writes it as one module, for reading. NULL bytes after printing why it could not.
Text codegen_single(const Program *program, const CodegenOptions *options, OutputKind kind);
