// rt/ext/standard/basic_output.h: output buffers whose handler is written in C.
#pragma once

#include "rt/core/values/string.h"

// Gives the replacement for what a buffer holds. `phase` has the PHP_OUTPUT_HANDLER_ flags.
typedef String *OutputHandler(String *contents, int64_t phase);

void output_start_handler(String *name, OutputHandler *handler);
