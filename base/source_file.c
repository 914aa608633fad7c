// base/source_file.c: apart from source.c, because only the compiler reads files by itself.
#include "base/file.h"
#include "base/source.h"

Source *source_read(const char *path) {
    Text text = file_read_at_most(text_of(path), SOURCE_SIZE_LIMIT);
    return text.bytes ? source_new(text_format("%s", path), text) : NULL;
}
