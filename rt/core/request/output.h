// rt/core/request/output.h: what a program prints. Output passes through the ob_ handlers, so writing may run PHP code.
//
// What leaves them is written at once. Holding it back would show in a log after a signal, in a reader that waits for
// progress, and in work that goes on after its report could not be written.
#pragma once

#include "rt/core/errors/errors.h"

void output_write(const char *bytes, size_t length);
INLINE void output_string(const String *string) { output_write(string->bytes, string->length); }
INLINE void output_c(const char *text) { output_write(text, strlen(text)); }
void output_format(const char *format, ...) PRINTF_LIKE(1);

// What stands between the program and the system while there are ob_ handlers.
typedef struct OutputFilter {
    void (*write)(const char *bytes, size_t length);
    void (*end_all)(void);
    void (*discard_all)(void);
} OutputFilter;

// NULL for none.
void output_set_filter(const OutputFilter *filter);
void output_write_unfiltered(const char *bytes, size_t length);
// The reader has gone, which ends the script unless ignore_user_abort is on.
void output_note_lost(void);
void output_end_all(void);
void output_discard_all(void);

// On a command line headers go nowhere, but programs can tell when they would have been sent.
typedef struct OutputStart {
    bool has_happened;
    Location location;
    void (*announce)(void);  // optional: runs just before
} OutputStart;

extern OutputStart output_start;
void output_send_headers(void);
