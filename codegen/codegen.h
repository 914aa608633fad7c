// codegen/codegen.h: from a program's IR to object files, through LLVM's C API.
//
// Every target is 64-bit with natural alignment, so the runtime's structures have the host's layout on all of them.
#pragma once

#include "base/file.h"
#include "sema/program/program.h"

typedef enum OutputKind {
    OUTPUT_OBJECT,
    OUTPUT_ASSEMBLY,
    OUTPUT_LLVM,
    OUTPUT_BITCODE,  // for the linker to finish optimising, together with the runtime's
} OutputKind;

// What an object file calls the target, a 64-bit address in its data, and its ABI.
typedef struct ElfNumbers {
    uint16_t machine, pointer_relocation;
    uint32_t flags;
} ElfNumbers;

typedef struct CodegenOptions {
    const char *triple;
    const char *cpu, *features;
    bool is_big_endian;
    bool is_for_windows;  // whose object files are COFF, not ELF
    ElfNumbers elf;
    bool fails_guards;         // makes guards fail on purpose, to test the exits
    const char *profile_path;  // that the program is to add to, or NULL
    bool has_debug_info;
    bool optimizes_at_link_time;
    int jobs;
    void (*report_progress)(size_t done, size_t total);
} CodegenOptions;

typedef struct Objects {
    VECTOR(int) descriptors;  // of files in memory, which child processes inherit
    bool has_bitcode, has_used_cache;
} Objects;

// Writes the program as several object files, in parallel. False after printing why it could not.
bool codegen_objects(const Program *program, const CodegenOptions *options, Objects *objects);
// Writes it as one module, for reading. NULL bytes after printing why it could not.
Text codegen_single(const Program *program, const CodegenOptions *options, OutputKind kind);
// Lists each fast version as it is after optimisation.
void codegen_print_ssa(FILE *stream, const Program *program, const CodegenOptions *options);

// Replaces the cpu "native" by this machine's, with its features. False if the target has no processor of that name.
bool codegen_choose_cpu(CodegenOptions *options);
