// rt/core/library/system.h: how the builtins differ on Windows.
//
// The stubs describe Linux. A program for Windows changes them when it starts, and so does the compiler that builds it.
#pragma once

#include "rt/core/values/string.h"

// Whether that has been done. In the compiler it tells the target, where PLATFORM_IS_WINDOWS would tell the host.
extern bool system_is_windows;

// Call it once `request.image` lists the builtins.
void system_become_windows(void);
bool system_lacks_function(const String *name);
