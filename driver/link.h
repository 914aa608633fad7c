// driver/link.h: makes a static executable of the program's objects and the runtime.
#pragma once

#include "driver/options.h"

// False after the linker, or this function, has printed why it could not.
bool link_executable(const Paths *objects, const char *output);
