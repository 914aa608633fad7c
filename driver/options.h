// driver/options.h: the command line. flags.def lists the flags.
#pragma once

#include "codegen/codegen.h"
#include "sema/infer/plan.h"

typedef enum Command {
    COMMAND_BUILD,
    COMMAND_RUN,
    COMMAND_CHECK,
    COMMAND_SERVE,
    COMMAND_TARGET,
    COMMAND_CACHE,
    COMMAND_PROFILE,
    COMMAND_HELP,
    COMMAND_VERSION
} Command;

typedef enum Stage {
    STAGE_EXECUTABLE,
    STAGE_TOKENS,
    STAGE_AST,
    STAGE_FILES,
    STAGE_DEPS,
    STAGE_SCOPES,
    STAGE_IR,
    STAGE_TYPES,
    STAGE_SSA,
    STAGE_LLVM,
    STAGE_ASM,
    STAGE_OBJ,
    STAGE_SIZE,
    STAGE_LICENCES
} Stage;

typedef struct Options {
    Command command;
    Stage stage;
    const char *output;    // NULL if not given
    const char *target;    // likewise; of several, the one that is being built for
    Map targets;           // its keys are the values of --target
    Text only_extensions;  // the value of --only, or NULL bytes
    Text web;              // the root or script of a web site; NULL bytes for any other program
    PlanOptions plan;
    VECTOR(Text) training;  // the value of each --train
    bool is_for_training;   // this is the first of its two builds, which leaves all remarks to the second
    bool prints_json, checks_all;
    ProgramOptions program;
    CodegenOptions codegen;
    Text missing_vendor;  // where a project that needs its vendor folder would have it, if it is not there
    char **words;         // what follows the command
    char **operands;      // for `run`, the file and what follows it; for `serve`, the server's flags; for `target` and
                          // `cache`, the action and the rest
} Options;

enum { STATUS_FAILED = 1, STATUS_MISUSED = 2 };

// These give false after printing what is wrong.
bool options_parse(Options *options, char **arguments);
// Does what a flag with a value does, for settings that come from elsewhere. A path is taken from `folder`.
bool options_apply(Options *options, Text flag, Text value, Text folder);
CHECK_FORMAT(1, 2) bool misuse(const char *format, ...);

void options_print_help(FILE *stream);
