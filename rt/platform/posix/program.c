#include "rt/platform/program.h"

#include <errno.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

const char *platform_invoked_path(void) { return (const char *)getauxval(AT_EXECFN); }

// A container may have no /proc.
const char *platform_executable_path(void) {
    static char path[PATH_MAX];
    if (!*path && readlink("/proc/self/exe", path, sizeof path - 1) < 0 && !realpath(platform_invoked_path(), path))
        *path = '\0';
    return path;
}

Identity platform_real_identity(void) { return (Identity){getuid(), getgid()}; }
Identity platform_effective_identity(void) { return (Identity){geteuid(), getegid()}; }
bool platform_is_in_group(uint32_t group) { return group_member(group); }

bool platform_is_privileged(void) { return getauxval(AT_SECURE); }

const char *platform_trusted_variable(const char *name) { return secure_getenv(name); }

// getpwuid() would bring the loader of name services into every program.
static bool read_home_from_accounts(char path[PATH_MAX]) {
    FILE *accounts = fopen("/etc/passwd", "re");
    if (!accounts) return false;
    struct passwd account, *found = NULL;
    char line[PATH_MAX];
    while (fgetpwent_r(accounts, &account, line, sizeof line, &found) == 0 && account.pw_uid != geteuid()) continue;
    fclose(accounts);
    return found && account.pw_dir[0] == '/' && snprintf(path, PATH_MAX, "%s", account.pw_dir) > 0;
}

static bool find_home(char path[PATH_MAX]) {
    const char *home = platform_trusted_variable("HOME");
    return home && home[0] == '/' ? snprintf(path, PATH_MAX, "%s", home) < PATH_MAX : read_home_from_accounts(path);
}

bool platform_state_home(char path[PATH_MAX]) {
    char home[PATH_MAX];
    const char *given = platform_trusted_variable("XDG_STATE_HOME");
    if (given && given[0] == '/') return snprintf(path, PATH_MAX, "%s", given) < PATH_MAX;
    return find_home(home) && snprintf(path, PATH_MAX, "%s/.local/state", home) < PATH_MAX;
}

long platform_process_id(void) { return getpid(); }

const char *platform_temporary_folder(void) {
    const char *path = getenv("TMPDIR");
    return path && *path ? path : "/tmp";
}

void platform_survive_broken_pipes(void) { signal(SIGPIPE, SIG_IGN); }

bool platform_lower_priority(int steps) {
    errno = 0;
    return nice(steps) != -1 || !errno;
}
