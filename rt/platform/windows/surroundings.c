// rt/platform/windows/surroundings.c: a process runs one request here, so nothing is put back.
#include "rt/platform/surroundings.h"

#include "rt/platform/path.h"
#include "rt/platform/windows/win32.h"

void surroundings_keep(void) {}
void surroundings_note_change(Surrounding changed) { (void)changed; }
void surroundings_restore(void) {}

bool platform_complete_path(const char *path, char complete[PATH_MAX]) {
    wchar_t *wide = windows_widen(path, -1), full[PATH_MAX];
    DWORD length = wide ? GetFullPathNameW(wide, PATH_MAX, full, NULL) : 0;
    free(wide);
    if (!length || length >= PATH_MAX) return fail_with(length ? ENAMETOOLONG : ENOENT);
    return windows_narrow_path(full, complete);
}

bool platform_working_folder(char path[PATH_MAX]) {
    if (!platform_complete_path(".", path)) return false;
    char *last = path + strlen(path) - 1;
    if (last > path && *last == '/') *last = '\0';
    return true;
}

bool platform_enter_folder(const char *path) {
    WidePath wide;
    return windows_widen_path(path, &wide) && succeeds(SetCurrentDirectoryW(wide.text));
}

// It has no effect.
uint32_t platform_exchange_umask(uint32_t mask) {
    static uint32_t current;
    uint32_t earlier = current;
    current = mask;
    return earlier;
}

// The environment.

static char **environment;

char **platform_environment(void) { return environment; }
void platform_set_environment(char **variables) { environment = variables; }

// The case of a name does not matter.
static char **find_variable(const char *name) {
    size_t length = strlen(name);
    char **entry = environment;
    while (*entry && (strncasecmp(*entry, name, length) != 0 || (*entry)[length] != '=')) entry++;
    return entry;
}

char *windows_variable(const char *name) {
    char *entry = *name ? *find_variable(name) : NULL;
    return entry ? entry + strlen(name) + 1 : NULL;
}

int unsetenv(const char *name) {
    for (char **entry = find_variable(name); *entry; entry++) entry[0] = entry[1];
    return 0;
}
