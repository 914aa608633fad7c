#include "base/source.h"

#include "base/memory.h"

Source *source_new(Text path, Text text) {
    Source *source = NEW(Source);
    *source = (Source){path, text};
    return source;
}

Text source_text_of(const Source *source, Span span) { return text_slice(source->text, span.start, span.end); }
