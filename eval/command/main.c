// eval/command/main.c: `tusk-eval` is a `php` with no program in it, which interprets all that it is given.
// It is PHP_BINARY under `tusk run`. In tests it shows that eval/ and compiled code share one meaning.
#include "eval/eval.h"
#include "rt/core/library/adaptor.h"
#include "rt/core/request/lifecycle.h"
#include "rt/platform/program.h"
#include "rt/sapi/cli/console.h"
#include "rt/sapi/site/command.h"

int main(UNUSED int count, char **arguments) {
    static PER_PROCESS const Extension *extensions[MOST_EXTENSIONS];
    static PER_PROCESS Image image = {
        .extensions = extensions, .evaluator = &evaluator, .php_server = development_server_run};
    image.extension_count = extensions_list(extensions, false, false);
    image.php_binary = platform_executable_path();
    process_start(&image, &console_host);
    return php_command_run(arguments);
}
