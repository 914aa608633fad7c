// rt/ext/standard/basic_output.h: output buffers whose handler is written in C.
#pragma once

#include "rt/core/values/string.h"

// Gives the replacement for what a buffer holds, or NULL to stand aside for good. `phase` has the PHP_OUTPUT_HANDLER_
// flags.
typedef String *OutputHandler(String *contents, int64_t phase);

// It is called whenever `chunk_size` bytes have gathered, unless that is zero.
void output_start_handler(String *name, OutputHandler *handler, int64_t chunk_size);
