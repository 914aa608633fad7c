#include "base/source.h"

#include "base/file.h"
#include "base/memory.h"

Source *source_new(Text path, Text text) {
    Source *source = NEW(Source);
    *source = (Source){path, text};
    return source;
}

Source *source_read(const char *path) {
    Text text = file_read_at_most(text_of(path), SOURCE_SIZE_LIMIT);
    return text.bytes ? source_new(text_format("%s", path), text) : NULL;
}

Text source_text_of(const Source *source, Span span) { return text_slice(source->text, span.start, span.end); }
