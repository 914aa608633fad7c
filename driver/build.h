// driver/build.h: the commands that compile. Each returns the process's exit status.
#pragma once

#include "driver/options.h"

int command_build(const Options *options);
// Returns only if it could not start the program.
int command_run(const Options *options);
