// tests/fuzz/script.c: `fuzz-script FILE.php [OPTION...]` runs the file, and then gives each input to its function
// fuzz().
#include "eval/eval.h"
#include "rt/core/library/adaptor.h"
#include "rt/ext/api.h"

int LLVMFuzzerRunDriver(int *count, char ***arguments, int (*test)(const char *bytes, size_t length));
int LLVMFuzzerTestOneInput(const char *bytes, size_t length);

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
    Value input = value_from_bytes(bytes, length);
    value_release(function_call(function_find(LITERAL("fuzz")), NULL, ARGUMENTS(input)));
    value_release(input);
    object_release(exception_take());
    return 0;
}

static void run_fuzzer(void) {
    LLVMFuzzerRunDriver(&request.argument_count, &request.arguments, LLVMFuzzerTestOneInput);
}

int main(int count, char **arguments) {
    const char *settings[] = {"display_errors=0", "memory_limit=-1"};
    Image image = {.extensions = (const Extension **)all_extensions,
                   .settings = settings,
                   .setting_count = LENGTH_OF(settings),
                   .evaluator = &evaluator,
                   .script_name = arguments[1]};
    while (all_extensions[image.extension_count]) image.extension_count++;
    request.run_shutdown_functions = run_fuzzer;
    return image_run(&image, count - 1, arguments + 1);
}
