// driver/main.c: the `tusk` command.
#include <gc.h>
#include <gc/gc_mark.h>

#include "base/memory.h"
#include "base/process.h"
#include "codegen/cache.h"
#include "driver/build.h"
#include "driver/check.h"
#include "driver/configuration.h"
#include "driver/linker.h"
#include "driver/profile.h"
#include "driver/report.h"
#include "driver/run.h"
#include "driver/site.h"
#include "driver/target.h"
#include "rt/core/memory/stack.h"
#include "rt/platform/memory.h"

enum { LARGE_COLLECTION_PERIOD = 192 << 20 };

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

// Page faults would otherwise be a third of a large build, and each fork would copy a table entry for every page.
static void note_growth(UNUSED GC_word size) {
    enum { HUGE_PAGE = 2 << 20 };
    char *start = __builtin_align_down((char *)GC_least_plausible_heap_addr, HUGE_PAGE);
    platform_prefer_huge_pages(start, (size_t)((char *)GC_greatest_plausible_heap_addr - start));
}

// Most of what a build allocates stays in use, so collecting early would free little.
static void tune_for_large_programs(void) {
    GC_set_min_bytes_allocd(LARGE_COLLECTION_PERIOD);
    GC_set_on_heap_resize(note_growth);
}

static void run_on_large_stack(void) {
    GC_set_stackbottom(NULL, &(struct GC_stack_base){.mem_base = __builtin_frame_address(0)});
    memory_start(COMPILER_COLLECTION_PERIOD);
    tune_for_large_programs();
    exit_status = run_command();
}

// Passes recurse over trees as high as AST_HEIGHT_LIMIT.
int main(int count, char **arguments) {
    enum { ADDRESS_SPACE_SHARE = 2 };
    if (count && (strcmp(arguments[0], LINKER_NAME) == 0 || strcmp(arguments[0], WINDOWS_LINKER_NAME) == 0))
        return linker_main(count, arguments);
    Stack stack;
    command_line = arguments;
    if (!stack_map(&stack, (size_t)1 << 30, (size_t)8 << 20, ADDRESS_SPACE_SHARE)) {
        perror("tusk: cannot make a stack");
        return STATUS_FAILED;
    }
    stack_run(&stack, run_on_large_stack);
    return exit_status;
}
