// driver/check.h: `tusk check`.
#pragma once

#include "driver/options.h"

// Returns the process's exit status.
int command_check(Options *options);
