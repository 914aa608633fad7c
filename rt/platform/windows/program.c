#include "rt/platform/program.h"

#include "rt/platform/file.h"
#include "rt/platform/path.h"
#include "rt/platform/title.h"
#include "rt/platform/windows/win32.h"

const char *platform_executable_path(void) {
    static char path[PATH_MAX];
    wchar_t wide[PATH_MAX];
    if (!*path && !(GetModuleFileNameW(NULL, wide, PATH_MAX) && windows_narrow_path(wide, path))) *path = '\0';
    return path;
}

const char *platform_invoked_path(void) { return platform_executable_path(); }
long platform_process_id(void) { return (long)GetCurrentProcessId(); }

// As in PHP, users and groups all have the number zero.
Identity platform_real_identity(void) { return (Identity){0}; }
Identity platform_effective_identity(void) { return (Identity){0}; }
bool platform_is_in_group(uint32_t group) { return !group; }

bool platform_is_privileged(void) { return false; }
const char *platform_trusted_variable(const char *name) { return getenv(name); }

bool platform_state_home(char path[PATH_MAX]) {
    const char *given = getenv("LOCALAPPDATA");
    return given && path_is_absolute(given) && windows_path_to_rooted(given, path, PATH_MAX);
}

const char *platform_temporary_folder(void) {
    static char path[3 * (MAX_PATH + 1)];
    wchar_t wide[MAX_PATH + 1];
    return GetTempPathW(COUNT_OF(wide), wide) && windows_narrow_into(wide, path, sizeof path) ? path
                                                                                              : "C:\\Windows\\Temp";
}

void platform_survive_broken_pipes(void) {}

// The classes that PHP gives each step.
bool platform_lower_priority(int steps) {
    return SetPriorityClass(GetCurrentProcess(), steps < -9   ? HIGH_PRIORITY_CLASS
                                                 : steps < -4 ? ABOVE_NORMAL_PRIORITY_CLASS
                                                 : steps < 5  ? NORMAL_PRIORITY_CLASS
                                                 : steps < 10 ? BELOW_NORMAL_PRIORITY_CLASS
                                                              : IDLE_PRIORITY_CLASS);
}

// As in PHP, it is the console's.
bool platform_set_title(const char *title) {
    wchar_t *wide = windows_widen(title, -1);
    bool is_set = wide && SetConsoleTitleW(wide);
    free(wide);
    return is_set;
}

void platform_restore_title(void) {}  // the shell does
