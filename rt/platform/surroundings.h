// rt/platform/surroundings.h: what the system keeps for a process, and one request must not leave changed for the next.
#pragma once

typedef enum Surrounding {
    SURROUNDING_FOLDER,  // the working one
    SURROUNDING_UMASK,
    SURROUNDING_STANDARD_STREAMS,  // which files they are, and whether they block
    SURROUNDING_LIMITS,            // a hard one that was lowered stays so
    SURROUNDING_COUNT,
} Surrounding;

// Notes how they are now. Call it once.
void surroundings_keep(void);
void surroundings_note_change(Surrounding changed);
// Puts back those that were changed.
void surroundings_restore(void);

// The variables of the process, as "NAME=value", up to a NULL. A new list is not copied.
char **platform_environment(void);
void platform_set_environment(char **variables);
