// rt/platform/title.h: what `ps` shows as the command line of the process.
//
// The system reads it from the memory where it put the arguments and the environment. In a program that links this
// file, those are copied before main() starts, so that the memory is free to hold a title.
#pragma once

#include <stdbool.h>

// False if it is longer than that memory.
bool platform_set_title(const char *title);
// Shows the real command line again.
void platform_restore_title(void);
