// rt/ext/standard/basic_output.h: output buffers whose handler is written in C.
#pragma once

#include "rt/core/values/string.h"

// Gives the replacement for what a buffer holds, or NULL to stand aside for good. `phase` has the PHP_OUTPUT_HANDLER_
// flags.
typedef String *OutputHandler(String *contents, int64_t phase);

// It is called whenever `chunk_size` bytes have gathered, unless that is zero. False after a warning, if it cannot work
// inside a buffer that is open.
bool output_start_handler(String *name, OutputHandler *handler, int64_t chunk_size);

// What an extension may offer as an "output handler". ob_start() takes it by the offer's name, before any function.
typedef struct NamedHandler {
    OutputHandler *handler;
    const char *rivals[5];  // the names of the buffers that it cannot work inside, up to a NULL
} NamedHandler;

// Ends the request if both output_handler and zlib.output_compression are on.
void output_forbid_both(bool has_handler, bool compresses);
