// rt/ext/standard/launch.h: what every way of starting another program shares.
#pragma once

#include <spawn.h>

#include "rt/core/values/array.h"

// What to start, in the program's own terms. All of it is borrowed.
typedef struct Launch {
    String *command;           // for the shell; or else NULL, and
    const Array *words;        // the program and its arguments
    const Array *assignments;  // NULL to inherit the environment
    const String *directory;   // NULL to inherit that
} Launch;

// Both give an errno value, or zero. The first searches PATH, and may add to the actions.
int launch_spawn(const Launch *launch, posix_spawn_file_actions_t *actions, pid_t *id);
int launch_in_place_of_this(const Launch *launch);
