// rt/core/values/buffer.h: builds a String piece by piece.
//
// Start from `Buffer buffer = {0};` and end with buffer_finish or buffer_discard. `length` may be lowered at will.
#pragma once

#include "rt/core/values/string.h"

typedef struct Buffer {
    String *storage;  // NULL until something is added
    size_t length, capacity;
} Buffer;

void buffer_grow(Buffer *buffer, size_t extra);

// Room for `extra` more bytes. The caller writes them and adds to `length`.
INLINE char *buffer_reserve(Buffer *buffer, size_t extra) {
    if (UNLIKELY(extra >= buffer->capacity - buffer->length)) buffer_grow(buffer, extra);
    return buffer->storage->bytes + buffer->length;
}

INLINE void buffer_add(Buffer *buffer, const char *bytes, size_t length) {
    bytes_copy(buffer_reserve(buffer, length), bytes, length);
    buffer->length += length;
}

INLINE void buffer_add_byte(Buffer *buffer, char byte) {
    *buffer_reserve(buffer, 1) = byte;
    buffer->length++;
}

INLINE void buffer_add_c(Buffer *buffer, const char *text) { buffer_add(buffer, text, strlen(text)); }
INLINE void buffer_add_string(Buffer *buffer, const String *string) {
    buffer_add(buffer, string->bytes, string->length);
}
void buffer_add_repeated(Buffer *buffer, char byte, size_t count);
// With backslashes and all bytes but printable ASCII as escapes, as in traces.
void buffer_add_escaped(Buffer *buffer, const char *bytes, size_t length);
void buffer_add_int(Buffer *buffer, int64_t integer);
void buffer_add_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_add_format_list(Buffer *buffer, const char *format, va_list arguments);

// Both leave the buffer empty and ready for reuse.
String *buffer_finish(Buffer *buffer);
void buffer_discard(Buffer *buffer);
