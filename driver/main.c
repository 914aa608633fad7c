// driver/main.c: the `tusk` command.
#include <gc.h>
#include <ucontext.h>

#include "base/memory.h"
#include "driver/build.h"
#include "driver/runtime_files.h"
#include "rt/core/stack.h"

static char **command_line;
static int exit_status = STATUS_FAILED;

static int run_command(void) {
    Options options;
    if (!options_parse(&options, command_line)) return STATUS_MISUSED;
    if (options.command == COMMAND_HELP) options_print_help(stdout);
    if (options.command == COMMAND_VERSION) printf("tusk %s (PHP 8.5)\n", TUSK_VERSION);
    if (options.command != COMMAND_BUILD && options.command != COMMAND_RUN) return 0;
    compiler_start(&options.program);
    return options.command == COMMAND_BUILD ? command_build(&options) : command_run(&options);
}

static void run_on_large_stack(void) {
    GC_set_stackbottom(NULL, &(struct GC_stack_base){.mem_base = __builtin_frame_address(0)});
    memory_start();
    exit_status = run_command();
}

// Passes recurse over trees as high as AST_HEIGHT_LIMIT.
int main(UNUSED int count, char **arguments) {
    Stack stack;
    ucontext_t outer, inner;
    command_line = arguments;
    if (!stack_map(&stack, (size_t)1 << 30, (size_t)8 << 20) || getcontext(&inner) != 0) {
        perror("tusk: cannot make a stack");
        return STATUS_FAILED;
    }
    inner.uc_stack = (stack_t){.ss_sp = stack.base, .ss_size = stack.size};
    inner.uc_link = &outer;
    makecontext(&inner, run_on_large_stack, 0);
    swapcontext(&outer, &inner);
    return exit_status;
}
