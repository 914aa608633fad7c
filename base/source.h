// base/source.h: source files and positions in them.
// A Source never changes and is owned by the collector. Lines count from 1 and end, as in PHP, at LF, CRLF or CR.
#pragma once

#include <stdint.h>

#include "base/text.h"

enum { SOURCE_MEGABYTE_LIMIT = 256, SOURCE_SIZE_LIMIT = SOURCE_MEGABYTE_LIMIT << 20 };

typedef struct Source {
    Text path;  // as __FILE__ and messages show it
    Text text;
} Source;

typedef struct Span {
    uint32_t start;  // byte offsets; `end` is one past the last byte
    uint32_t end;
    uint32_t line;
    uint32_t end_line;
} Span;

Source *source_new(Text path, Text text);

// Returns NULL and sets errno when the file cannot be read; EFBIG means that it is over SOURCE_SIZE_LIMIT.
Source *source_read(const char *path);

Text source_text_of(const Source *source, Span span);

// From the start of `first` to the end of `last`.
static inline Span span_join(Span first, Span last) { return (Span){first.start, last.end, first.line, last.end_line}; }
