// rt/ext/standard/stream/shipped_stream.c: reads a file that is only in the executable, with no copy and no descriptor.
//
// It turns to a real file when the program changes that file, locks it or needs a descriptor.

#include "rt/core/files/place.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/file.h"
#include "rt/platform/program.h"

typedef struct ShippedStream {
    Stream stream;
    ShippedReader reader;
    int64_t offset;
    int descriptor;    // which is read in place of `reader`; or -1
    int lock;          // another, if that one cannot be locked in any way that others see; or -1
    bool is_real;      // the descriptor is of the file at that path
    bool is_detached;  // that path has since been given to another file, or to none
    bool has_met_end;
} ShippedStream;

static StateKey open_key = {.size = sizeof(Array *)};

static ShippedStream *shipped_of(Stream *stream) { return (ShippedStream *)stream; }

static void turn_to(ShippedStream *stream, int descriptor, bool is_real) {
    if (descriptor < 0) return;
    if (stream->descriptor >= 0) stream->offset = platform_seek(stream->descriptor, 0, SEEK_CUR);
    if (stream->descriptor >= 0) platform_close(stream->descriptor);
    platform_seek(descriptor, stream->offset, SEEK_SET);
    stream->descriptor = descriptor;
    stream->is_real = is_real;
}

static void turn_to_real_file(ShippedStream *stream, bool may_copy_out) {
    const ShippedFile *still_shipped;
    if (stream->is_real || stream->is_detached) return;
    const char *path = stream->reader.file->path->bytes;
    int descriptor = disk_open(path, FILE_READS, 0, may_copy_out ? NULL : &still_shipped);
    if (!stream->is_real)
        turn_to(stream, descriptor, true);
    else if (descriptor >= 0)  // copying it out has told this stream too
        platform_close(descriptor);
}

static void notice_change(const ShippedFile *file, bool is_copied) {
    const Array *open = *(Array **)request_state(&open_key);
    ARRAY_FOR_EACH(entry, open ? open : &empty_array) {
        ShippedStream *stream = entry.value.pointer;
        if (stream->reader.file != file || stream->is_real) continue;
        char real[PATH_MAX];
        if (is_copied && !stream->is_detached && place_system_path(file->path->bytes, real))
            turn_to(stream, platform_open(real, FILE_READS, 0), true);
        stream->is_detached |= !is_copied;
    }
}

// Only a program that reads on at the end, or seeks, may be waiting for what another process writes.
static ssize_t read_shipped(Stream *base, char *bytes, size_t size) {
    ShippedStream *stream = shipped_of(base);
    if (stream->has_met_end) turn_to_real_file(stream, false);
    ssize_t count;
    if (stream->descriptor >= 0) {
        count = platform_read(stream->descriptor, bytes, size);
    } else {
        const char *view = "";
        size_t length = shipped_reader_view(&stream->reader, (uint64_t)stream->offset, &view);
        count = (ssize_t)(length < size ? length : size);
        memcpy(bytes, view, (size_t)count);
        stream->offset += count;
    }
    if (count == 0) base->is_at_end = stream->has_met_end = true;
    return count;
}

static ssize_t refuse_write(UNUSED Stream *stream, UNUSED const char *bytes, size_t size) {
    builtin_notice("Write of %zu bytes failed with errno=9 Bad file descriptor", size);
    return -1;
}

static bool seek_shipped(Stream *base, int64_t offset, int whence) {
    ShippedStream *stream = shipped_of(base);
    turn_to_real_file(stream, false);
    int64_t start = whence == SEEK_END ? (int64_t)stream->reader.file->size : whence == SEEK_CUR ? stream->offset : 0;
    int64_t position = -1;
    if (stream->descriptor >= 0)
        position = platform_seek(stream->descriptor, offset, whence);
    else if (whence < SEEK_SET || whence > SEEK_END || __builtin_add_overflow(start, offset, &position))
        return false;
    if (position >= 0) base->position = stream->offset = position;
    return position >= 0;
}

static void close_shipped(Stream *base) {
    ShippedStream *stream = shipped_of(base);
    array_remove(*(Array **)request_state(&open_key), key_int((intptr_t)stream));
    shipped_reader_close(&stream->reader);
    if (stream->descriptor >= 0) platform_close(stream->descriptor);
    if (stream->lock >= 0) platform_close(stream->lock);
}

static bool stat_shipped(Stream *base, FileStatus *status) {
    if (shipped_of(base)->is_real) return platform_descriptor_status(shipped_of(base)->descriptor, status);
    shipped_describe(shipped_of(base)->reader.file, status);
    if (shipped_of(base)->is_detached) status->link_count = 0;
    return true;
}

static int descriptor_of_shipped(Stream *base, UNUSED DescriptorUse use, UNUSED bool is_quiet) {
    ShippedStream *stream = shipped_of(base);
    if (stream->descriptor >= 0) return stream->descriptor;
    int copy = platform_file_in_memory();
    if (copy >= 0 && shipped_write_to(stream->reader.file, copy))
        turn_to(stream, copy, false);
    else if (copy >= 0)
        platform_close(copy);
    return stream->descriptor;
}

// Where the file cannot be made real, the executable stands for it.
static bool lock_shipped(ShippedStream *stream, int operation) {
    if (stream->lock < 0) turn_to_real_file(stream, !(stream->reader.file->flags & SHIPPED_PINNED));
    if (stream->lock < 0 && !stream->is_real) stream->lock = platform_open(platform_executable_path(), FILE_READS, 0);
    return platform_lock(stream->lock >= 0 ? stream->lock : stream->descriptor, operation);
}

static OptionResult set_shipped_option(Stream *stream, StreamOption option, int64_t value, UNUSED int64_t detail) {
    switch (option) {
    case OPTION_LOCK: return !value || lock_shipped(shipped_of(stream), (int)value) ? OPTION_DONE : OPTION_FAILED;
    case OPTION_TRUNCATE: return value < 0 ? OPTION_DONE : OPTION_FAILED;
    case OPTION_WRITE_BUFFER: return OPTION_FAILED;
    case OPTION_BLOCKING:
    case OPTION_SYNC: return OPTION_DONE;
    default: return OPTION_UNKNOWN;
    }
}

static void describe_shipped(Stream *stream, Array *fields) {
    stream_describe_state(fields, false, true, stream->is_at_end);
}

static const StreamKind shipped_kind = {"STDIO",
                                        read_shipped,
                                        refuse_write,
                                        seek_shipped,
                                        .close = close_shipped,
                                        .stat = stat_shipped,
                                        .descriptor = descriptor_of_shipped,
                                        .set_option = set_shipped_option,
                                        .describe = describe_shipped};

Stream *stream_from_shipped_file(const ShippedFile *file, const char *mode) {
    ShippedStream *stream = stream_allocate(sizeof(ShippedStream), &shipped_kind, mode);
    stream->reader.file = file;
    stream->descriptor = stream->lock = -1;
    Array **open = request_state(&open_key);
    if (!*open) *open = array_new_hashed(0);
    array_set(*open, key_int((intptr_t)stream), value_pointer(stream));
    disk_watch_shipped(notice_change);
    return &stream->stream;
}
