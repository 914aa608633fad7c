// driver/run.h: `tusk run`.
#pragma once

#include "driver/options.h"

// Returns, with an exit status, only if it could not start the program.
int command_run(Options *options);
