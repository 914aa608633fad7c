// driver/linker.h: LLVM's linker, which is part of the `tusk` executable.
//
// It takes over the process, so tusk starts itself again under one of these names to link.
#pragma once

#define LINKER_NAME "ld.lld"
#define WINDOWS_LINKER_NAME "lld-link"

// Returns the exit status, if it returns.
int linker_main(int count, char **arguments);
