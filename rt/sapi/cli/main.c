// rt/sapi/cli/main.c: the start of a compiled program.
#include "rt/core/request/image.h"
#include "rt/core/request/lifecycle.h"
#include "rt/core/request/php_binary.h"
#include "rt/sapi/cli/console.h"

extern const Image tusk_image;

int main(int count, char **arguments) {
    const Image *image = &tusk_image;
    process_start(image, &console_host);
    if (image->php_command && php_binary_was_invoked(arguments[0])) return image->php_command(arguments);
    if (image->site_command) return image->site_command(arguments);
    console = (Console){count ? arguments[0] : "", arguments + !!count, "", .is_file = image->entry_is_file};
    // Programs compare the script with __FILE__ and with traces, so it is the shipped entry and not the executable.
    if (console.is_file) console.script_path = image->files.has_contents ? image->entry->path->bytes : console.name;
    return console_run(&console_host);
}

// Code built with -g calls this on entering each function, so that a debugger can step into a call without stepping
// through the runtime.
void debugger_note_entry(void) {}
