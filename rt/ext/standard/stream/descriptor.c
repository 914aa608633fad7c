// rt/ext/standard/stream/descriptor.c: streams on files, pipes and devices.
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include "rt/core/files/disk.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/platform/surroundings.h"

typedef struct FileStream {
    Stream stream;
    int descriptor;
    bool is_standard;
    String *path_to_remove;
    pid_t child;
    int *exit_status;
} FileStream;

static FileStream *file_of(Stream *stream) { return (FileStream *)stream; }

static ssize_t read_file(Stream *stream, char *bytes, size_t size) {
    int descriptor = file_of(stream)->descriptor;
    ssize_t count = read(descriptor, bytes, size);
    if (count < 0 && errno == EINTR) count = read(descriptor, bytes, size);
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
    ssize_t count = write(file_of(stream)->descriptor, bytes, size);
    int error = errno;
    if (count >= 0) stat_cache_clear();
    if (count >= 0 || error == EINTR) return count;
    if (error == EAGAIN) return 0;
    builtin_notice("Write of %zu bytes failed with errno=%d %s", size, error, strerror(error));
    return -1;
}

static bool seek_file(Stream *stream, int64_t offset, int whence) {
    off_t position = lseek(file_of(stream)->descriptor, offset, whence);
    if (position >= 0) stream->position = position;
    return position >= 0;
}

static void await_child(const FileStream *file) {
    int status = -1;
    while (waitpid(file->child, &status, 0) < 0 && errno == EINTR) continue;
    if (file->exit_status) *file->exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : status;
}

static void close_file(Stream *stream) {
    FileStream *file = file_of(stream);
    // At shutdown the standard descriptors stay open for what is still to be printed.
    if (!file->is_standard || request.frame) close(file_of(stream)->descriptor);
    if (file->child) await_child(file);
    if (file->path_to_remove) disk_unlink(file->path_to_remove->bytes);
    string_release(file->path_to_remove);
}

static bool stat_file(Stream *stream, struct stat *status) { return fstat(file_of(stream)->descriptor, status) == 0; }

static int descriptor_of_file(Stream *stream, UNUSED DescriptorUse use, UNUSED bool is_quiet) {
    return file_of(stream)->descriptor;
}

static OptionResult outcome_of(int status) { return status < 0 ? OPTION_FAILED : OPTION_DONE; }

static OptionResult set_file_option(Stream *stream, StreamOption option, int64_t value, UNUSED int64_t detail) {
    int descriptor = file_of(stream)->descriptor;
    switch (option) {
    case OPTION_BLOCKING:
        return outcome_of(
            fcntl(descriptor, F_SETFL, (fcntl(descriptor, F_GETFL) & ~O_NONBLOCK) | (value ? 0 : O_NONBLOCK)));
    case OPTION_WRITE_BUFFER: return file_of(stream)->child ? OPTION_DONE : OPTION_FAILED;
    case OPTION_LOCK: return value ? outcome_of(flock(descriptor, (int)value)) : OPTION_DONE;
    case OPTION_TRUNCATE: stat_cache_clear(); return value < 0 ? OPTION_DONE : outcome_of(ftruncate(descriptor, value));
    case OPTION_SYNC: return value < 0 ? OPTION_DONE : outcome_of(value ? fdatasync(descriptor) : fsync(descriptor));
    default: return OPTION_UNKNOWN;
    }
}

static void describe_file(Stream *stream, Array *fields) {
    stream_describe_state(fields, false, !(fcntl(file_of(stream)->descriptor, F_GETFL) & O_NONBLOCK),
                          stream->is_at_end);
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
    file->stream.position = lseek(descriptor, 0, SEEK_CUR);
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

Stream *stream_from_child(int descriptor, const char *mode, pid_t child) {
    FileStream *file = file_new(descriptor, mode, 0);
    file->child = child;
    file->stream.position = 0;
    return &file->stream;
}

void stream_report_exit_to(Stream *stream, int *status) {
    if (stream->kind == &file_kind) file_of(stream)->exit_status = status;
}
