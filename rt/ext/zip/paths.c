// rt/ext/zip/paths.c: gives libzip the files that a program sees, among which are those in the executable.
#include <errno.h>
#include <stdlib.h>

#include "rt/core/files/disk.h"
#include "rt/ext/zip/archive.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/system.h"

// It is read where it lies, and copied out only to be changed.
typedef struct ShippedSource {
    ShippedReader reader;
    uint64_t offset;
    zip_source_t *copy;  // NULL until it is written
    zip_error_t error;
} ShippedSource;

static zip_int64_t read_shipped(ShippedSource *source, char *bytes, size_t size) {
    const char *view;
    size_t length = shipped_reader_view(&source->reader, source->offset, &view);
    if (length > size) length = size;
    if (length) memcpy(bytes, view, length);
    source->offset += length;
    return (zip_int64_t)length;
}

static zip_int64_t begin_writing(ShippedSource *source) {
    String *real = disk_system_path(source->reader.file->path->bytes, true);
    if (!real) zip_error_set(&source->error, ZIP_ER_TMPOPEN, errno);
    zip_source_free(source->copy);
    source->copy = real ? zip_source_file_create(real->bytes, 0, ZIP_LENGTH_TO_END, &source->error) : NULL;
    string_release(real);
    return source->copy ? zip_source_begin_write(source->copy) : -1;
}

static zip_int64_t serve_writing(ShippedSource *source, void *data, zip_uint64_t size, zip_source_cmd_t command) {
    const zip_source_args_seek_t *seek = data;
    switch (command) {
    case ZIP_SOURCE_BEGIN_WRITE: return begin_writing(source);
    case ZIP_SOURCE_WRITE: return zip_source_write(source->copy, data, size);
    case ZIP_SOURCE_SEEK_WRITE: return zip_source_seek_write(source->copy, seek->offset, seek->whence);
    case ZIP_SOURCE_TELL_WRITE: return zip_source_tell_write(source->copy);
    case ZIP_SOURCE_COMMIT_WRITE: return zip_source_commit_write(source->copy);
    case ZIP_SOURCE_ROLLBACK_WRITE: zip_source_rollback_write(source->copy); return 0;
    case ZIP_SOURCE_REMOVE:
        zip_error_set(&source->error, ZIP_ER_REMOVE, 0);
        return disk_unlink(source->reader.file->path->bytes);
    default: zip_error_set(&source->error, ZIP_ER_OPNOTSUPP, 0); return -1;
    }
}

static zip_int64_t serve_shipped(void *state, void *data, zip_uint64_t size, zip_source_cmd_t command) {
    ShippedSource *source = state;
    const ShippedFile *file = source->reader.file;
    zip_int64_t offset;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_WRITABLE;
    case ZIP_SOURCE_OPEN: return (zip_int64_t)(source->offset = 0);
    case ZIP_SOURCE_CLOSE: return 0;
    case ZIP_SOURCE_READ: return read_shipped(source, data, size);
    case ZIP_SOURCE_TELL: return (zip_int64_t)source->offset;
    case ZIP_SOURCE_SEEK:
        offset = zip_source_seek_compute_offset(source->offset, file->size, data, size, &source->error);
        if (offset >= 0) source->offset = (uint64_t)offset;
        return offset < 0 ? -1 : 0;
    case ZIP_SOURCE_STAT:
        *(zip_stat_t *)data =
            (zip_stat_t){.valid = ZIP_STAT_SIZE | ZIP_STAT_MTIME, .size = file->size, .mtime = file->modified};
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(source->copy ? zip_source_error(source->copy) : &source->error, data, size);
    case ZIP_SOURCE_FREE:
        shipped_reader_close(&source->reader);
        zip_source_free(source->copy);
        heap_free(source);
        return 0;
    default: return serve_writing(source, data, size, command);
    }
}

// NULL unless the file is only in the executable.
static const ShippedFile *shipped_at(const char *path) {
    const ShippedFile *file = NULL;
    int descriptor = shipped_files()->has_contents ? disk_open(path, FILE_READS | FILE_NEVER_BLOCKS, 0, &file) : -1;
    if (descriptor >= 0) platform_close(descriptor);
    return file && mode_is_regular(file->mode) ? file : NULL;
}

static zip_source_t *source_of_shipped(const ShippedFile *file, zip_error_t *error) {
    ShippedSource *state = heap_allocate_zeroed(sizeof(ShippedSource));
    state->reader.file = file;
    zip_source_t *source = zip_source_function_create(serve_shipped, state, error);
    if (!source) heap_free(state);
    return source;
}

zip_t *zip_open_path(const char *path, int flags, int *status) {
    const ShippedFile *file = shipped_at(path);
    request_note_outside();
    if (!file) {
        bool is_absent = !(flags & ZIP_CREATE) && disk_access(path, MAY_REACH) != 0 && errno == ENOENT;
        String *real = is_absent ? NULL : disk_system_path(path, true);
        *status = is_absent ? ZIP_ER_NOENT : ZIP_ER_OPEN;
        zip_t *zip = real ? zip_open(real->bytes, flags, status) : NULL;
        string_release(real);
        return zip;
    }
    zip_error_t error = {0};
    zip_source_t *source = source_of_shipped(file, &error);
    zip_t *zip = source ? zip_open_from_source(source, flags, &error) : NULL;
    if (!zip) zip_source_free(source);
    *status = zip_error_code_zip(&error);
    return zip;
}

zip_source_t *zip_source_of_text(zip_t *zip, const String *text) {
    char *copy = malloc(text->length + 1);
    zip_source_t *source =
        copy ? zip_source_buffer(zip, memcpy(copy, text->bytes, text->length), text->length, true) : NULL;
    if (!source) free(copy);
    return source;
}

zip_source_t *zip_source_of_path(zip_t *zip, const char *path, int64_t start, int64_t length, bool is_opened_now) {
    const ShippedFile *file = shipped_at(path);
    if (file) {
        zip_source_t *whole = source_of_shipped(file, zip_get_error(zip));
        if (!whole || (!start && length <= 0)) return whole;
        zip_source_t *part =
            zip_source_window_create(whole, (uint64_t)start, length > 0 ? length : -1, zip_get_error(zip));
        zip_source_free(whole);
        return part;
    }
    String *real = disk_system_path(path, true);
    is_opened_now &= !PLATFORM_IS_WINDOWS;  // where fopen() does not take UTF-8
    FILE *opened = real && is_opened_now ? fopen(real->bytes, "rbe") : NULL;
    zip_source_t *source = opened                   ? zip_source_filep(zip, opened, (uint64_t)start, length)
                           : real && !is_opened_now ? zip_source_file(zip, real->bytes, (uint64_t)start, length)
                                                    : NULL;
    if (opened && !source) fclose(opened);
    string_release(real);
    return source;
}
