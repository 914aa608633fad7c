// driver/linker.h: LLVM's linker, which is part of the `tusk` executable.
//
// It takes over the process, so tusk starts itself again under the name LINKER_NAME to link.
#pragma once

#define LINKER_NAME "ld.lld"

// Returns the exit status, if it returns.
int linker_main(int count, char **arguments);
