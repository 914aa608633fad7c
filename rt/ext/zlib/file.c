// rt/ext/zlib/file.c: gzip files as streams, for gzopen() and compress.zlib://.
#include <limits.h>
#include <strings.h>

#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/ext/zlib/codec.h"
#include "rt/platform/descriptor.h"

typedef struct GzipStream {
    Stream stream;
    Stream *inner;
    gzFile file;  // on a duplicate of the inner descriptor
} GzipStream;

static GzipStream *gzip_of(Stream *stream) { return (GzipStream *)stream; }

static ssize_t read_gzip(Stream *stream, char *bytes, size_t size) {
    int count = gzread(gzip_of(stream)->file, bytes, size < INT_MAX ? (unsigned)size : INT_MAX);
    stream->is_at_end |= gzeof(gzip_of(stream)->file);
    return count;
}

static ssize_t write_gzip(Stream *stream, const char *bytes, size_t size) {
    return gzwrite(gzip_of(stream)->file, bytes, size < INT_MAX ? (unsigned)size : INT_MAX);
}

static bool seek_gzip(Stream *stream, int64_t offset, int whence) {
    if (whence == SEEK_END) builtin_warning("SEEK_END is not supported");
    z_off_t position = gzseek(gzip_of(stream)->file, offset, whence);
    if (position >= 0) stream->position = position;
    return position >= 0;
}

static bool flush_gzip(Stream *stream) { return gzflush(gzip_of(stream)->file, Z_SYNC_FLUSH) == Z_OK; }

static void close_gzip(Stream *stream) {
    gzclose(gzip_of(stream)->file);
    stream_close(gzip_of(stream)->inner);
}

static OptionResult set_gzip_option(Stream *stream, StreamOption option, int64_t value, int64_t detail) {
    return option == OPTION_LOCK ? stream_set_option(gzip_of(stream)->inner, option, value, detail) : OPTION_UNKNOWN;
}

static const StreamKind gzip_kind = {
    "ZLIB", read_gzip, write_gzip, seek_gzip, flush_gzip, close_gzip, .set_option = set_gzip_option};

static const char *without_prefix(const char *path, const char *prefix) {
    return strncasecmp(path, prefix, strlen(prefix)) == 0 ? path + strlen(prefix) : path;
}

static Stream *open_gzip(Opening *opening) {
    bool reports = opening->options & OPEN_REPORTING_ERRORS;
    if (strchr(opening->mode, '+')) {
        if (reports) builtin_warning("Cannot open a zlib stream for reading and writing at the same time!");
        return NULL;
    }
    String *path = string_from_c(without_prefix(without_prefix(opening->path->bytes, "compress.zlib://"), "zlib:"));
    Stream *inner =
        stream_enclose(stream_open(path, opening->mode, opening->options | OPEN_SEEKABLE, opening->context));
    string_release(path);
    int original = inner ? stream_descriptor(inner, DESCRIPTOR_FOR_IO, false) : -1,
        descriptor = original < 0 ? -1 : platform_duplicate_for_library(original);
    gzFile file = descriptor < 0 ? NULL : gzdopen(descriptor, opening->mode);
    if (!file) {
        if (descriptor >= 0) platform_close_for_library(descriptor);
        if (descriptor >= 0 && reports) builtin_warning("gzopen failed");
        stream_close(inner);
        return NULL;
    }
    Value level = context_option(opening->context, "zlib", "level");
    if (level.tag) gzsetparams(file, (int)value_to_int(level), Z_DEFAULT_STRATEGY);
    GzipStream *gzip = stream_allocate(sizeof(GzipStream), &gzip_kind, opening->mode);
    gzip->inner = inner;
    gzip->file = file;
    gzip->stream.is_unbuffered = true;
    return &gzip->stream;
}

const Wrapper zlib_wrapper = {"ZLIB", .open = open_gzip};

static Stream *open_named(String *path, const char *mode, bool uses_include_path) {
    return open_gzip(&(Opening){.path = path,
                                .mode = mode,
                                .options = OPEN_REPORTING_ERRORS | (uses_include_path ? OPEN_USING_INCLUDE_PATH : 0)});
}

Value php_gzopen(String *filename, String *mode, bool use_include_path) {
    return stream_to_value(open_named(filename, mode->bytes, use_include_path));
}

Value php_gzfile(String *filename, bool use_include_path) {
    Stream *stream = open_named(filename, "rb", use_include_path);
    if (!stream) return VALUE_FALSE;
    Array *lines = array_new(0);
    for (String *line; (line = stream_read_line(stream, UNLIMITED));) array_append(lines, value_string(line));
    stream_close(stream);
    return value_array(lines);
}

Value php_readgzfile(String *filename, bool use_include_path) {
    Stream *stream = open_named(filename, "rb", use_include_path);
    Value size = stream ? value_int(stream_print_rest(stream)) : VALUE_FALSE;
    stream_close(stream);
    return size;
}
