// rt/sapi/site/bytes.h: a queue of bytes that belongs to the process, and so outlives any request. Zeroed, it is empty.
//
// A NUL always follows the contents. Running out of memory ends the process, which the supervisor then replaces.
#pragma once

#include "rt/core/values/string.h"

typedef struct Bytes {
    char *storage;
    size_t start, end, capacity;
} Bytes;

INLINE size_t bytes_size(const Bytes *bytes) { return bytes->end - bytes->start; }
INLINE char *bytes_text(const Bytes *bytes) { return bytes->storage ? bytes->storage + bytes->start : (char *)""; }

// Room for `extra` more, which the caller fills and then commits.
char *bytes_reserve(Bytes *bytes, size_t extra);
void bytes_commit(Bytes *bytes, size_t length);
void bytes_add(Bytes *bytes, const void *more, size_t length);
INLINE void bytes_add_c(Bytes *bytes, const char *text) { bytes_add(bytes, text, strlen(text)); }
void bytes_add_number(Bytes *bytes, uint64_t number);
void bytes_add_format(Bytes *bytes, const char *format, ...) PRINTF_LIKE(2);
// From the front.
void bytes_drop(Bytes *bytes, size_t length);
void bytes_free(Bytes *bytes);

// Adds to a list of names and values, as in WebRequest. Neither may hold NUL, and the name is not empty.
void fields_add_part(Bytes *fields, const char *name, size_t name_length, const char *value, size_t value_length);
INLINE void fields_add(Bytes *fields, const char *name, const char *value) {
    fields_add_part(fields, name, strlen(name), value, strlen(value));
}
void fields_add_number(Bytes *fields, const char *name, uint64_t number);

// Zeroed, and for free().
void *server_allocate(size_t size);
_Noreturn void server_run_out_of_memory(void);
