// rt/platform/program.h: what the system says of the running program.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

// The real path of the executable; empty if it cannot be found.
const char *platform_executable_path(void);
// The path that it was started by, which may be a link or relative.
const char *platform_invoked_path(void);
long platform_process_id(void);

typedef struct Identity {
    uint32_t user, group;
} Identity;

// Who started the process, and whose rights it has.
Identity platform_real_identity(void);
Identity platform_effective_identity(void);
bool platform_is_in_group(uint32_t group);
// Whether it has privileges that whoever started it lacks, as with setuid.
bool platform_is_privileged(void);
// As getenv(), but NULL in a privileged process.
const char *platform_trusted_variable(const char *name);
// Where the user's programs keep what they write for themselves. False if there is nowhere.
bool platform_state_home(char path[PATH_MAX]);
// In the native form.
const char *platform_temporary_folder(void);

// From now on, writing to a pipe that nobody reads fails, rather than ending the process.
void platform_survive_broken_pipes(void);
// False if it may not raise its priority.
bool platform_lower_priority(int steps);
