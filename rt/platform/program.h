// rt/platform/program.h: what the system says of the running program.
#pragma once

#include <limits.h>
#include <stdbool.h>

// The real path of the executable; empty if it cannot be found.
const char *platform_executable_path(void);
// The path that it was started by, which may be a link or relative.
const char *platform_invoked_path(void);
long platform_process_id(void);
// Whether it has privileges that whoever started it lacks, as with setuid.
bool platform_is_privileged(void);
// As getenv(), but NULL in a privileged process.
const char *platform_trusted_variable(const char *name);
// False if the user has none.
bool platform_home_folder(char path[PATH_MAX]);
