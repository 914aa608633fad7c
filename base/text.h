// base/text.h: byte strings for the compiler.
// A Text never changes, may hold NUL bytes, and is followed by a NUL, so `bytes` can be printed with %s. Its bytes
// are static or owned by the collector. A zeroed Text stands for "none". "Caseless" and "lower" mean ASCII only.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define CHECK_FORMAT(format_index, first_argument) __attribute__((format(printf, format_index, first_argument)))

typedef struct Text {
    const char *bytes;
    size_t length;
} Text;

Text text_of(const char *c_string);  // shares the bytes
Text text_copy(const char *bytes, size_t length);
Text text_slice(Text text, size_t start, size_t end);
// Each %XX becomes the byte that it stands for.
Text text_percent_decode(Text text);
Text text_lower(Text text);
Text text_concat(Text left, Text right);
Text text_format(const char *format, ...) CHECK_FORMAT(1, 2);
Text text_format_list(const char *format, va_list arguments) CHECK_FORMAT(1, 0);

bool text_equal(Text left, Text right);
bool text_equal_caseless(Text left, Text right);
bool text_is(Text text, const char *c_string);
bool text_is_caseless(Text text, const char *c_string);
bool text_starts_with(Text text, const char *prefix);
bool text_ends_with(Text text, const char *suffix);

// Builds a Text. A zeroed TextBuffer is empty.
typedef struct TextBuffer {
    char *bytes;
    size_t length;
    size_t capacity;
} TextBuffer;

void text_append(TextBuffer *buffer, Text text);
void text_append_bytes(TextBuffer *buffer, const char *bytes, size_t length);
void text_append_string(TextBuffer *buffer, const char *c_string);
void text_append_char(TextBuffer *buffer, char character);
void text_append_format(TextBuffer *buffer, const char *format, ...) CHECK_FORMAT(2, 3);

// Hands the contents over, and leaves the buffer empty.
Text text_finish(TextBuffer *buffer);
