// tests/fuzz/script.c: `fuzz-script FILE.php [OPTION...]` runs the file, and then gives each input to its function
// fuzz().
#include "eval/eval.h"
#include "rt/core/library/adaptor.h"
#include "rt/core/request/lifecycle.h"
#include "rt/ext/api.h"
#include "rt/sapi/cli/console.h"

int LLVMFuzzerRunDriver(int *count, char ***arguments, int (*test)(const char *bytes, size_t length));
int LLVMFuzzerTestOneInput(const char *bytes, size_t length);

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
    Value input = value_from_bytes(bytes, length);
    value_release(function_call(function_find(LITERAL("fuzz")), NULL, ARGUMENTS(input)));
    value_release(input);
    object_release(exception_take());
    return 0;
}

static int argument_count;
static char **all_arguments;

static void run_script_and_fuzzer(void) {
    unit_run_as_main(unit_load_script(all_arguments[0]), true);
    LLVMFuzzerRunDriver(&argument_count, &all_arguments, LLVMFuzzerTestOneInput);
}

int main(int count, char **arguments) {
    static const char *settings[] = {"display_errors=0", "memory_limit=-1"};
    static Image image = {.extensions = (const Extension **)all_extensions,
                          .settings = settings,
                          .setting_count = LENGTH_OF(settings),
                          .evaluator = &evaluator};
    while (all_extensions[image.extension_count]) image.extension_count++;
    Host host = console_host;
    host.run_script = run_script_and_fuzzer;
    argument_count = count - 1;
    all_arguments = arguments + 1;
    console = (Console){arguments[1], arguments + 2, arguments[1], .is_file = true};
    process_start(&image, &host);
    return request_run(&host);
}
