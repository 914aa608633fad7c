// sema/program.h: the files of a program, and the builtins that it needs.
#pragma once

#include "sema/ir.h"

typedef enum EvalPolicy {
    EVAL_IF_NEEDED,
    EVAL_NEVER,
} EvalPolicy;

typedef struct ProgramOptions {
    const char *entry;
    VECTOR(const char *) settings;  // "name=value"
    EvalPolicy eval;
} ProgramOptions;

typedef struct Program {
    VECTOR(File *) files;  // the entry first
    Map files_by_path;
    bool may_load_code;        // at run time, through eval/
    bool may_compute_names;    // of functions, classes or constants, so that any builtin may be wanted
    Image image;               // its evaluator is NULL here: `may_load_code` says whether one is linked
    Extension named_builtins;  // the image's only extension, unless `may_compute_names`
} Program;

// Makes every builtin known and applies the settings. Call it once, before compiling anything.
void compiler_start(const ProgramOptions *options);

// Compiles the entry, and every file that it includes by a path that can be worked out. NULL, with errno set, if the
// entry cannot be read.
Program *program_load(const ProgramOptions *options);

#define PROGRAM_FOR_EACH_ROUTINE(routine, program)     \
    VECTOR_FOR_EACH(routine##_file, &(program)->files) \
        VECTOR_FOR_EACH(routine, &(*routine##_file)->routines)

// program_builtins.c: fills in `may_compute_names` and the image's extensions.
void program_choose_builtins(Program *program);
