// rt/platform/windows/start.c: what comes before main(), which gets its arguments and its environment in UTF-8.
#include <fcntl.h>
#include <io.h>

#include "rt/platform/surroundings.h"
#include "rt/platform/windows/handles.h"

int main(int count, char **arguments);

static char **narrow_all(wchar_t **wide) {
    size_t count = 0;
    while (wide[count]) count++;
    char **narrow = calloc(count + 1, sizeof *narrow);
    for (size_t i = 0; narrow && i < count; i++)
        if (!(narrow[i] = windows_narrow(wide[i], -1))) abort();
    if (!narrow) abort();
    return narrow;
}

int wmain(int count, wchar_t **arguments, wchar_t **environment) {
    SetErrorMode(SEM_FAILCRITICALERRORS);  // or a drive with no disk would open a dialogue
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    handles_start();
    console_start();
    platform_set_environment(narrow_all(environment));
    return main(count, narrow_all(arguments));
}
