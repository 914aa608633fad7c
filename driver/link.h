// driver/link.h: makes a static executable of the program's objects and the runtime.
#pragma once

#include "driver/target.h"

// Its contents. NULL bytes after the linker, or this function, has printed why it could not.
Text link_executable(const Program *program, const Objects *objects, const Toolchain *toolchain,
                     const CodegenOptions *options);
