// rt/ext/standard/launch.h: what every way of starting another program shares.
#pragma once

#include "rt/core/values/array.h"
#include "rt/platform/child.h"

// What to start, in the program's own terms. All of it is borrowed.
typedef struct Launch {
    String *command;           // for the shell; or else NULL, and
    const Array *words;        // the program and its arguments
    const Array *assignments;  // NULL to inherit the environment
    const String *directory;   // NULL to inherit that
    bool bypasses_shell;
} Launch;

// As platform_start_child and platform_become.
int launch_spawn(const Launch *launch, const Redirection *redirections, size_t count, ChildId *id);
int launch_in_place_of_this(const Launch *launch);
