// rt/ext/standard/stream/descriptor.c: streams on files, pipes and devices.
#include <errno.h>

#include "rt/core/files/disk.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/platform/child.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/file.h"
#include "rt/platform/surroundings.h"

typedef struct FileStream {
    Stream stream;
    int descriptor;
    bool is_standard;
    String *path_to_remove;
    ChildId child;
    int *exit_status;
} FileStream;

static FileStream *file_of(Stream *stream) { return (FileStream *)stream; }

static ssize_t read_file(Stream *stream, char *bytes, size_t size) {
    int descriptor = file_of(stream)->descriptor;
    ssize_t count = platform_read(descriptor, bytes, size);
    if (count < 0 && errno == EINTR) count = platform_read(descriptor, bytes, size);
    int error = errno;
    if (count > 0) stat_cache_clear();
    if (count == 0) stream->is_at_end = true;
    if (count >= 0 || error == EINTR) return count;
    if (error == EAGAIN) return 0;
    builtin_notice("Read of %zu bytes failed with errno=%d %s", size, error, strerror(error));
    if (error != EBADF) stream->is_at_end = true;
    return -1;
}

static ssize_t write_file(Stream *stream, const char *bytes, size_t size) {
    ssize_t count = platform_write(file_of(stream)->descriptor, bytes, size);
    int error = errno;
    if (count >= 0) stat_cache_clear();
    if (count >= 0 || error == EINTR) return count;
    if (error == EAGAIN) return 0;
    builtin_notice("Write of %zu bytes failed with errno=%d %s", size, error, strerror(error));
    return -1;
}

static bool seek_file(Stream *stream, int64_t offset, int whence) {
    int64_t position = platform_seek(file_of(stream)->descriptor, offset, whence);
    if (position >= 0) stream->position = position;
    return position >= 0;
}

static void await_child(const FileStream *file) {
    int status = platform_await_child(file->child).status;
    if (file->exit_status) *file->exit_status = status;
}

static void close_file(Stream *stream) {
    FileStream *file = file_of(stream);
    // At shutdown the standard descriptors stay open for what is still to be printed.
    if (!file->is_standard || request.frame) platform_close(file_of(stream)->descriptor);
    if (file->child) await_child(file);
    if (file->path_to_remove) disk_unlink(file->path_to_remove->bytes);
    string_release(file->path_to_remove);
}

static bool stat_file(Stream *stream, FileStatus *status) {
    return platform_descriptor_status(file_of(stream)->descriptor, status);
}

static int descriptor_of_file(Stream *stream, UNUSED DescriptorUse use, UNUSED bool is_quiet) {
    return file_of(stream)->descriptor;
}

static OptionResult outcome_of(bool is_done) { return is_done ? OPTION_DONE : OPTION_FAILED; }

static OptionResult set_file_option(Stream *stream, StreamOption option, int64_t value, UNUSED int64_t detail) {
    int descriptor = file_of(stream)->descriptor;
    switch (option) {
    case OPTION_BLOCKING: return outcome_of(platform_set_blocking(descriptor, value));
    case OPTION_WRITE_BUFFER: return file_of(stream)->child ? OPTION_DONE : OPTION_FAILED;
    case OPTION_LOCK: return value ? outcome_of(platform_lock(descriptor, (int)value)) : OPTION_DONE;
    case OPTION_TRUNCATE:
        stat_cache_clear();
        return value < 0 ? OPTION_DONE : outcome_of(platform_truncate(descriptor, value));
    case OPTION_SYNC: return value < 0 ? OPTION_DONE : outcome_of(platform_flush(descriptor, !value));
    default: return OPTION_UNKNOWN;
    }
}

static void describe_file(Stream *stream, Array *fields) {
    stream_describe_state(fields, false, platform_is_blocking(file_of(stream)->descriptor), stream->is_at_end);
}

static const StreamKind file_kind = {"STDIO",
                                     read_file,
                                     write_file,
                                     seek_file,
                                     .close = close_file,
                                     .stat = stat_file,
                                     .descriptor = descriptor_of_file,
                                     .set_option = set_file_option,
                                     .describe = describe_file};

static FileStream *file_new(int descriptor, const char *mode, int64_t id) {
    FileStream *file = stream_allocate_with_id(sizeof(FileStream), &file_kind, mode, id);
    file->descriptor = descriptor;
    file->stream.position = platform_seek(descriptor, 0, SEEK_CUR);
    file->stream.is_unseekable = file->stream.position < 0 && errno == ESPIPE;
    return file;
}

Stream *stream_from_descriptor(int descriptor, const char *mode) { return &file_new(descriptor, mode, 0)->stream; }

Stream *stream_standard(int descriptor, const char *mode) {
    FileStream *file = file_new(descriptor, mode, descriptor + 1);
    surroundings_note_change(SURROUNDING_STANDARD_STREAMS);
    file->is_standard = true;
    return &file->stream;
}

Stream *stream_from_temporary_file(int descriptor, String *path) {
    FileStream *file = file_new(descriptor, "r+b", 0);
    file->path_to_remove = path;
    return &file->stream;
}

Stream *stream_from_child(int descriptor, const char *mode, ChildId child) {
    FileStream *file = file_new(descriptor, mode, 0);
    file->child = child;
    file->stream.position = 0;
    return &file->stream;
}

void stream_report_exit_to(Stream *stream, int *status) {
    if (stream->kind == &file_kind) file_of(stream)->exit_status = status;
}
