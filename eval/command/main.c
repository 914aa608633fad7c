// eval/command/main.c: `tusk-eval [-n] [-d name=value]... FILE [args]...` runs a file without compiling it.
// It exists for tests: it shows that eval/ and compiled code share one meaning, and needs no LLVM and no linking.
#include <stdio.h>
#include <stdlib.h>

#include "eval/eval.h"
#include "rt/core/library/adaptor.h"

int main(int count, char **arguments) {
    const char **settings = calloc((size_t)count, sizeof *settings);
    Image image = {.extensions = (const Extension **)all_extensions, .settings = settings, .evaluator = &evaluator};
    while (all_extensions[image.extension_count]) image.extension_count++;
    int next = 1;
    for (; next < count && arguments[next][0] == '-'; next++)
        if (strcmp(arguments[next], "-d") == 0 && next + 1 < count) settings[image.setting_count++] = arguments[++next];
    int status = EXIT_FAILURE;
    image.script_name = arguments[next];
    if (next < count)
        status = image_run(&image, count - next, arguments + next);
    else
        fputs("usage: tusk-eval [-d name=value]... FILE [args]...\n", stderr);
    free((void *)settings);
    return status;
}
