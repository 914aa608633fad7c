// driver/licences.h: `tusk build --emit=licences`, the notices of the libraries in an executable.
#pragma once

#include <stdio.h>

#include "driver/target.h"

// `map` is the linker's account of the executable. False after printing why it could not.
bool licences_print(FILE *stream, const Toolchain *toolchain, Text map);
