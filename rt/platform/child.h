// rt/platform/child.h: starting other programs, and waiting for them.
//
// A child must be waited for, or the system keeps a record of it. Once it is seen to have ended, its id means nothing.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef long ChildId;  // the one that the system shows; never zero

// The child has this process's descriptor `source` as its `target`.
typedef struct Redirection {
    int source, target;
} Redirection;

// All of it is borrowed. The lists end with NULL.
typedef struct ChildPlan {
    const char *command;  // for the system's shell; or else NULL, and
    char *const *words;   // the program and its arguments
    char *const *environment;
    const char *folder;               // NULL for this process's
    const Redirection *redirections;  // applied in order
    size_t redirection_count;
    bool bypasses_shell;  // on Windows, where a program splits its own command line
} ChildPlan;

// Both give an errno value, or zero. The first searches PATH. The second takes only words, and redirects nothing.
int platform_start_child(const ChildPlan *plan, ChildId *child);
int platform_become(const ChildPlan *plan);
// One that exits at once, as a shell does that cannot run a program; or -1, with errno set. Windows has none.
ChildId platform_start_failed_child(void);
size_t platform_longest_command(void);

typedef enum ChildPhase { CHILD_RUNNING, CHILD_STOPPED, CHILD_EXITED, CHILD_KILLED, CHILD_UNKNOWN } ChildPhase;

typedef struct ChildState {
    ChildPhase phase;
    int status;  // what it exited with; else the system's code for its state, or -1 if that is unknown
    int signal;  // that stopped or killed it
} ChildState;

// Until it ends.
ChildState platform_await_child(ChildId child);
// Does not wait. Each stop is reported once.
ChildState platform_check_child(ChildId child);
bool platform_signal_child(ChildId child, int signal);
