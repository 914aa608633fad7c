#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static char lower_ascii(char character) {
    return character >= 'A' && character <= 'Z' ? (char)(character - 'A' + 'a') : character;
}

static char *allocate_terminated(size_t length) {
    char *bytes = memory_allocate_bytes(length + 1);
    bytes[length] = '\0';
    return bytes;
}

Text text_of(const char *c_string) { return (Text){c_string, strlen(c_string)}; }

Text text_copy(const char *bytes, size_t length) {
    char *copy = allocate_terminated(length);
    if (length) memcpy(copy, bytes, length);
    return (Text){copy, length};
}

Text text_slice(Text text, size_t start, size_t end) { return text_copy(text.bytes + start, end - start); }

Text text_lower(Text text) {
    char *lower = allocate_terminated(text.length);
    for (size_t i = 0; i < text.length; i++) lower[i] = lower_ascii(text.bytes[i]);
    return (Text){lower, text.length};
}

Text text_concat(Text left, Text right) {
    char *bytes = allocate_terminated(left.length + right.length);
    if (left.length) memcpy(bytes, left.bytes, left.length);
    if (right.length) memcpy(bytes + left.length, right.bytes, right.length);
    return (Text){bytes, left.length + right.length};
}

Text text_format_list(const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    char *bytes = allocate_terminated(length);
    vsnprintf(bytes, length + 1, format, arguments);
    return (Text){bytes, length};
}

Text text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Text text = text_format_list(format, arguments);
    va_end(arguments);
    return text;
}

bool text_equal(Text left, Text right) {
    return left.length == right.length && (left.length == 0 || memcmp(left.bytes, right.bytes, left.length) == 0);
}

bool text_equal_caseless(Text left, Text right) {
    if (left.length != right.length) return false;
    for (size_t i = 0; i < left.length; i++)
        if (lower_ascii(left.bytes[i]) != lower_ascii(right.bytes[i])) return false;
    return true;
}

bool text_is(Text text, const char *c_string) { return text_equal(text, text_of(c_string)); }

bool text_is_caseless(Text text, const char *c_string) { return text_equal_caseless(text, text_of(c_string)); }

bool text_starts_with(Text text, const char *prefix) {
    size_t length = strlen(prefix);
    return length <= text.length && (length == 0 || memcmp(text.bytes, prefix, length) == 0);
}

bool text_ends_with(Text text, const char *suffix) {
    size_t length = strlen(suffix);
    return length <= text.length && (length == 0 || memcmp(text.bytes + text.length - length, suffix, length) == 0);
}

void text_append_bytes(TextBuffer *buffer, const char *bytes, size_t length) {
    size_t needed = buffer->length + length + 1;
    if (needed > buffer->capacity) {
        buffer->capacity = needed < 16 ? 32 : needed * 2;
        char *grown = memory_allocate_bytes(buffer->capacity);
        if (buffer->length) memcpy(grown, buffer->bytes, buffer->length);
        buffer->bytes = grown;
    }
    if (length) memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

void text_append(TextBuffer *buffer, Text text) { text_append_bytes(buffer, text.bytes, text.length); }

void text_append_string(TextBuffer *buffer, const char *c_string) { text_append(buffer, text_of(c_string)); }

void text_append_char(TextBuffer *buffer, char character) { text_append_bytes(buffer, &character, 1); }

void text_append_format(TextBuffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_append(buffer, text_format_list(format, arguments));
    va_end(arguments);
}

Text text_finish(TextBuffer *buffer) {
    if (!buffer->bytes) return text_of("");
    buffer->bytes[buffer->length] = '\0';
    Text text = {buffer->bytes, buffer->length};
    *buffer = (TextBuffer){0};
    return text;
}

Text text_percent_decode(Text text) {
    TextBuffer decoded = {0};
    for (size_t i = 0; i < text.length; i++) {
        bool is_escape = text.bytes[i] == '%' && i + 2 < text.length;
        text_append_char(&decoded, is_escape ? (char)strtol((char[]){text.bytes[i + 1], text.bytes[i + 2], 0}, NULL, 16)
                                             : text.bytes[i]);
        i += is_escape ? 2 : 0;
    }
    return text_finish(&decoded);
}
