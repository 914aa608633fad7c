// driver/options.h: the command line.
#pragma once

#include "codegen/codegen.h"

typedef enum Command { COMMAND_BUILD, COMMAND_RUN, COMMAND_HELP, COMMAND_VERSION } Command;
typedef enum Stage {
    STAGE_EXECUTABLE,
    STAGE_TOKENS,
    STAGE_AST,
    STAGE_SCOPES,
    STAGE_IR,
    STAGE_TYPES,
    STAGE_LLVM,
    STAGE_ASM,
    STAGE_OBJ
} Stage;

typedef struct Options {
    Command command;
    Stage stage;
    const char *output;  // NULL if not given
    int level;
    ProgramOptions program;
    CodegenOptions codegen;
    char **program_arguments;  // for `run`: the file and what follows it
} Options;

enum { STATUS_FAILED = 1, STATUS_MISUSED = 2 };

// False after printing what is wrong.
bool options_parse(Options *options, char **arguments);
void options_print_help(FILE *stream);
