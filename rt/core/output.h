// rt/core/output.h: what a program prints. Output passes through the ob_ handlers, so writing may run PHP code.
#pragma once

#include "rt/core/string.h"

void output_write(const char *bytes, size_t length);
INLINE void output_string(const String *string) { output_write(string->bytes, string->length); }
INLINE void output_c(const char *text) { output_write(text, strlen(text)); }
void output_format(const char *format, ...) PRINTF_LIKE(1);

// Output that has left the handlers is batched. Call this before anything else can reach the same file or wait on
// its reader: writing to a stream, reading standard input, sleeping, starting a process.
void output_flush_to_system(void);
