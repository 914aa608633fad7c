// eval/command/main.c: `tusk-eval` is a `php` with no program in it, which interprets all that it is given.
// It is PHP_BINARY under `tusk run`. In tests it shows that eval/ and compiled code share one meaning.
#include "eval/eval.h"
#include "rt/core/library/adaptor.h"
#include "rt/core/request/lifecycle.h"
#include "rt/platform/program.h"
#include "rt/sapi/cli/console.h"

int main(UNUSED int count, char **arguments) {
    static PER_PROCESS Image image = {.extensions = (const Extension **)all_extensions, .evaluator = &evaluator};
    while (all_extensions[image.extension_count]) image.extension_count++;
    image.php_binary = platform_executable_path();
    process_start(&image, &console_host);
    return php_command_run(arguments);
}
