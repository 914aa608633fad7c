#include "base/source.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/memory.h"

Source *source_new(Text path, Text text) {
    Source *source = NEW(Source);
    *source = (Source){path, text};
    return source;
}

// Returns 0 or an errno value. Reads in chunks, because a pipe has no size to ask for.
static int read_all(FILE *file, TextBuffer *contents) {
    char chunk[1 << 16];
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && status.st_size > SOURCE_SIZE_LIMIT) return EFBIG;
    while (!feof(file)) {
        size_t length = fread(chunk, 1, sizeof chunk, file);
        if (ferror(file)) return errno;
        if (contents->length + length > SOURCE_SIZE_LIMIT) return EFBIG;
        text_append_bytes(contents, chunk, length);
    }
    return 0;
}

Source *source_read(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    TextBuffer contents = {0};
    int error = read_all(file, &contents);
    fclose(file);
    if (!error) return source_new(text_format("%s", path), text_finish(&contents));
    errno = error;
    return NULL;
}

Text source_text_of(const Source *source, Span span) { return text_slice(source->text, span.start, span.end); }
