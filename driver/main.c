// driver/main.c: the `tusk` command.
#include <gc.h>

#include "base/memory.h"
#include "base/process.h"
#include "codegen/cache.h"
#include "driver/build.h"
#include "driver/check.h"
#include "driver/configuration.h"
#include "driver/profile.h"
#include "driver/report.h"
#include "driver/run.h"
#include "driver/site.h"
#include "driver/target.h"
#include "rt/core/memory/stack.h"

static char **command_line;
static int exit_status = STATUS_FAILED;

static int command_cache(const Options *options) {
    if (!options->operands || strcmp(options->operands[0], "clean") != 0 || options->operands[1]) {
        misuse("expected `tusk cache clean`");
        return STATUS_MISUSED;
    }
    printf("Removed %.1f MB\n", (double)cache_clean() / 1e6);
    return 0;
}

static int run_command(void) {
    Options options;
    report_start();
    crash_start_reporting();
    compiler_start();
    if (!options_parse(&options, command_line)) return STATUS_MISUSED;
    switch (options.command) {
    case COMMAND_BUILD: return command_build(&options);
    case COMMAND_RUN: return command_run(&options);
    case COMMAND_CHECK: return command_check(&options);
    case COMMAND_SERVE: return command_serve(&options);
    case COMMAND_TARGET: return command_target(&options);
    case COMMAND_CACHE: return command_cache(&options);
    case COMMAND_PROFILE: return command_profile(&options);
    case COMMAND_HELP: options_print_help(stdout); break;
    case COMMAND_VERSION: printf("tusk %s (PHP 8.5)\n", TUSK_VERSION); break;
    }
    return 0;
}

static void run_on_large_stack(void) {
    GC_set_stackbottom(NULL, &(struct GC_stack_base){.mem_base = __builtin_frame_address(0)});
    memory_start(COMPILER_COLLECTION_PERIOD);
    exit_status = run_command();
}

// Passes recurse over trees as high as AST_HEIGHT_LIMIT.
int main(UNUSED int count, char **arguments) {
    enum { ADDRESS_SPACE_SHARE = 2 };
    Stack stack;
    command_line = arguments;
    if (!stack_map(&stack, (size_t)1 << 30, (size_t)8 << 20, ADDRESS_SPACE_SHARE)) {
        perror("tusk: cannot make a stack");
        return STATUS_FAILED;
    }
    stack_run(&stack, run_on_large_stack);
    return exit_status;
}
