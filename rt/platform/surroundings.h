// rt/platform/surroundings.h: what the system keeps for a process, and one request must not leave changed for the next.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum Surrounding {
    SURROUNDING_FOLDER,  // the working one
    SURROUNDING_UMASK,
    SURROUNDING_STANDARD_STREAMS,  // which files they are, and whether they block
    SURROUNDING_LIMITS,            // a hard one that was lowered stays so
    SURROUNDING_COUNT,
} Surrounding;

// Notes how they are now.
void surroundings_keep(void);
void surroundings_note_change(Surrounding changed);
// Puts back those that were changed.
void surroundings_restore(void);

// These do not note the change, since some are undone at once. Failures set errno.
bool platform_working_folder(char path[PATH_MAX]);
bool platform_enter_folder(const char *path);
// Completes a native path with the drive and the folder that it leaves open. Only Windows has this.
bool platform_complete_path(const char *path, char complete[PATH_MAX]);
// Sets the permissions that new files do not get, and gives the earlier ones.
uint32_t platform_exchange_umask(uint32_t mask);
// This cannot be undone.
bool platform_change_root(const char *path);

// The variables of the process, as "NAME=value", up to a NULL. A new list is not copied.
char **platform_environment(void);
void platform_set_environment(char **variables);
