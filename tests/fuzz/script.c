// tests/fuzz/script.c: `fuzz-script FILE.php [OPTION...]` runs the file, and then gives each input to its function
// fuzz(). That may throw anything but AssertionError.
#include <stdio.h>
#include <stdlib.h>

#include "eval/eval.h"
#include "rt/ext/api.h"
#include "rt/sapi/cli/console.h"
#include "standard_stubs.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
    Value input = value_from_bytes(bytes, length);
    value_release(function_call(function_find(LITERAL("fuzz")), NULL, ARGUMENTS(input)));
    value_release(input);
    Object *exception = exception_take();
    if (exception && exception->class == CLASS(AssertionError)) {
        fprintf(stderr, "%s\n", value_to_string(value_object(exception))->bytes);
        abort();
    }
    object_release(exception);
    return 0;
}

static void run_script(void) { unit_run_as_main(unit_load_script(console.script_path), true); }

int main(int count, char **arguments) {
    fuzz_folder();
    fuzz_image()->evaluator = &evaluator;
    return fuzz_in_request(count - 1, arguments + 1, run_script);
}
