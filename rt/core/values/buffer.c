#include "rt/core/values/buffer.h"

#include <stdio.h>

#include "rt/core/memory/heap.h"
#include "rt/core/values/number.h"

enum { FIRST_CAPACITY = 128 - offsetof(String, bytes) - 1 };

void buffer_grow(Buffer *buffer, size_t extra) {
    size_t capacity = heap_checked_size(1, buffer->length + 1, extra);
    if (capacity < 2 * buffer->capacity) capacity = 2 * buffer->capacity;
    if (capacity < FIRST_CAPACITY) capacity = FIRST_CAPACITY;
    buffer->storage = buffer->storage ? string_resize(buffer->storage, capacity) : string_allocate(capacity);
    buffer->capacity = capacity;
}

void buffer_add_repeated(Buffer *buffer, char byte, size_t count) {
    memset(buffer_reserve(buffer, count), byte, count);
    buffer->length += count;
}

void buffer_add_int(Buffer *buffer, int64_t integer) {
    char digits[INT_TEXT_SIZE];
    char *start = int_to_text(integer, digits + sizeof digits);
    buffer_add(buffer, start, (size_t)(digits + sizeof digits - start));
}

void buffer_add_format_list(Buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char *end = buffer_reserve(buffer, 1);
    size_t room = buffer->capacity - buffer->length;
    size_t length = (size_t)vsnprintf(end, room, format, arguments);
    if (length >= room) vsnprintf(buffer_reserve(buffer, length + 1), length + 1, format, again);
    buffer->length += length;
    va_end(again);
}

void buffer_add_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_add_format_list(buffer, format, arguments);
    va_end(arguments);
}

String *buffer_finish(Buffer *buffer) {
    enum { WORTH_COPYING = 40 };
    String *string;
    if (!buffer->storage) return string_empty();
    if (buffer->length < WORTH_COPYING) {
        string = string_new(buffer->storage->bytes, buffer->length);
        string_release(buffer->storage);
    } else {
        string = string_resize(buffer->storage, buffer->length);
    }
    *buffer = (Buffer){0};
    return string;
}

void buffer_discard(Buffer *buffer) {
    string_release(buffer->storage);
    *buffer = (Buffer){0};
}

void buffer_add_escaped(Buffer *buffer, const char *bytes, size_t length) {
    static const char special[] = "\n\r\t\f\v\\\033", letters[] = "nrtfv\\e";
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        const char *found = memchr(special, byte, sizeof special - 1);
        if (found)
            buffer_add_format(buffer, "\\%c", letters[found - special]);
        else if (byte < ' ' || byte > '~')
            buffer_add_format(buffer, "\\x%02X", byte);
        else
            buffer_add_byte(buffer, bytes[i]);
    }
}
