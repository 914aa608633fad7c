// rt/ext/standard/file_handle.c: fopen(), and the functions on what it returns.
#include "rt/ext/standard/file_handle.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "rt/ext/standard/csv.h"
#include "rt/ext/standard/format.h"
#include "rt/ext/standard/scan.h"
#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/platform/descriptor.h"
#include "standard_stubs.h"

Value php_fopen(String *filename, String *mode, bool use_include_path, Value context) {
    Resource *resource = stream_context_argument(context, 4);
    int options = OPEN_REPORTING_ERRORS | (use_include_path ? OPEN_USING_INCLUDE_PATH : 0);
    return stream_to_value(resource ? stream_open(filename, mode->bytes, options, resource) : NULL);
}

Value php_tmpfile(void) { return stream_to_value(stream_temporary_file()); }

bool php_fclose(Value handle) {
    Stream *stream = stream_argument(handle, 1);
    if (!stream) return false;
    if (stream->protection || stream->kind->read_entry) {
        builtin_warning("cannot close the provided stream, as it must not be manually closed");
        return false;
    }
    stream_finish_writing(stream);
    resource_close(stream->resource);
    return true;
}

bool php_feof(Value handle) {
    Stream *stream = stream_argument(handle, 1);
    return stream && stream_is_at_end(stream);
}

Value handle_read_byte(Stream *stream) {
    char byte;
    return stream_read(stream, &byte, 1) == 1 ? value_string(string_of_byte((unsigned char)byte)) : VALUE_FALSE;
}

Value php_fgetc(Value handle) {
    Stream *stream = stream_argument(handle, 1);
    return stream ? handle_read_byte(stream) : VALUE_NULL;
}

static bool is_positive(int64_t length, uint32_t position) {
    if (length < 1) throw_argument_error(CLASS(ValueError), position, "must be greater than 0");
    return length > 0;
}

Value php_fgets(Value handle, Value length) {
    Stream *stream = stream_argument(handle, 1);
    if (!stream || (length.tag == TAG_INT && !is_positive(length.integer, 2))) return VALUE_NULL;
    return value_string_or_false(
        stream_read_line(stream, length.tag == TAG_INT ? (size_t)length.integer - 1 : UNLIMITED));
}

Value handle_read(Stream *stream, int64_t length, uint32_t position) {
    return is_positive(length, position) ? value_string_or_false(stream_read_string(stream, (size_t)length))
                                         : VALUE_NULL;
}

Value php_fread(Value handle, int64_t length) {
    Stream *stream = stream_argument(handle, 1);
    return stream ? handle_read(stream, length, 2) : VALUE_NULL;
}

Value php_fscanf(Value handle, String *format, Variadic variables) {
    Stream *stream = stream_of(handle);
    if (!stream) resource_argument(handle, 1, &(ResourceKind){.name = "File-Handle"});
    String *line = stream ? stream_read_line(stream, UNLIMITED) : NULL;
    Value result = line ? scan_text(line, format, variables) : VALUE_FALSE;
    string_release(line);
    return result;
}

int64_t php_fpassthru(Value handle) {
    Stream *stream = stream_argument(handle, 1);
    return stream ? stream_print_rest(stream) : 0;
}

bool php_ftruncate(Value handle, int64_t size) {
    Stream *stream = stream_argument(handle, 1);
    if (!stream) return false;
    if (size < 0)
        throw_argument_error(CLASS(ValueError), 2, "must be greater than or equal to 0");
    else if (stream_set_option(stream, OPTION_TRUNCATE, -1, 0) != OPTION_DONE)
        builtin_warning("Can't truncate this stream!");
    else
        return stream_set_option(stream, OPTION_TRUNCATE, size, 0) == OPTION_DONE;
    return false;
}

Value handle_stat(Stream *stream) {
    FileStatus status;
    return stream_stat(stream, &status) ? value_array(stat_to_array(&status)) : VALUE_FALSE;
}

Value php_fstat(Value handle) {
    Stream *stream = stream_argument(handle, 1);
    return stream ? handle_stat(stream) : VALUE_NULL;
}

int64_t php_fseek(Value handle, int64_t offset, int64_t whence) {
    Stream *stream = stream_argument(handle, 1);
    return stream && stream_seek(stream, offset, (int)whence) ? 0 : -1;
}

Value php_ftell(Value handle) {
    const Stream *stream = stream_argument(handle, 1);
    return stream && stream->position != -1 ? value_int(stream->position) : VALUE_FALSE;
}

bool php_rewind(Value handle) { return php_fseek(handle, 0, SEEK_SET) == 0; }

bool php_fflush(Value handle) {
    Stream *stream = stream_argument(handle, 1);
    return stream && stream_flush(stream);
}

static bool synchronize(Value handle, bool skips_metadata) {
    Stream *stream = stream_argument(handle, 1);
    if (!stream) return false;
    if (stream_set_option(stream, OPTION_SYNC, -1, 0) == OPTION_DONE)
        return stream_set_option(stream, OPTION_SYNC, skips_metadata, 0) == OPTION_DONE;
    builtin_warning("Can't fsync this stream!");
    return false;
}

bool php_fsync(Value handle) { return synchronize(handle, false); }
bool php_fdatasync(Value handle) { return synchronize(handle, true); }

Value handle_write(Stream *stream, const String *data, Value length) {
    size_t size = data->length;
    if (length.tag == TAG_INT && length.integer < (int64_t)size) size = length.integer < 0 ? 0 : (size_t)length.integer;
    ssize_t written = stream_write(stream, data->bytes, size);
    return written < 0 ? VALUE_FALSE : value_int(written);
}

Value php_fwrite(Value handle, String *data, Value length) {
    Stream *stream = stream_argument(handle, 1);
    return stream ? handle_write(stream, data, length) : VALUE_NULL;
}

// Formatting may have run PHP code that closed the stream.
static Value write_formatted(Value handle, OWNED String *text) {
    Stream *stream = text && !has_thrown() ? stream_argument(handle, 1) : NULL;
    Value written = stream ? handle_write(stream, text, VALUE_NULL) : VALUE_NULL;
    string_release(text);
    return written;
}

static int64_t print_to(Value handle, OWNED String *text) {
    int64_t length = text ? (int64_t)text->length : 0;
    write_formatted(handle, text);
    return length;
}

int64_t php_fprintf(Value handle, String *format, Variadic values) {
    return stream_argument(handle, 1) ? print_to(handle, format_values(format, values.values, values.count, 2)) : 0;
}

int64_t php_vfprintf(Value handle, String *format, Array *values) {
    return stream_argument(handle, 1) ? print_to(handle, format_array(format, values)) : 0;
}

bool handle_lock(Stream *stream, int64_t operation, Reference *would_block, uint32_t position) {
    static const int operations[] = {[CONSTANT_LOCK_SH] = LOCKING_SHARED,
                                     [CONSTANT_LOCK_EX] = LOCKING_EXCLUSIVE,
                                     [CONSTANT_LOCK_UN] = LOCKING_RELEASE};
    int kind = operations[operation & CONSTANT_LOCK_UN];
    if (!kind) {
        throw_argument_error(CLASS(ValueError), position, "must be one of LOCK_SH, LOCK_EX, or LOCK_UN");
        return false;
    }
    errno = 0;
    bool is_done =
        stream_set_option(stream, OPTION_LOCK, kind | (operation & CONSTANT_LOCK_NB ? LOCKING_WITHOUT_WAITING : 0),
                          0) == OPTION_DONE;
    reference_assign(would_block, value_int(!is_done && errno == EWOULDBLOCK));
    return is_done;
}

bool php_flock(Value handle, int64_t operation, Reference *would_block) {
    Stream *stream = stream_argument(handle, 1);
    return stream && handle_lock(stream, operation, would_block, 2);
}

Value php_fputcsv(Value handle, Array *fields, String *separator, String *enclosure, String *escape, String *eol) {
    CsvDialect dialect;
    if (!stream_argument(handle, 1) ||
        !csv_dialect_from_arguments(&dialect, separator, enclosure, builtin_argument_count() > 4 ? escape : NULL, 3))
        return VALUE_NULL;
    return write_formatted(handle, csv_format(fields, dialect, eol));
}

String *handle_next_line(void *stream) { return stream_read_line(stream, UNLIMITED); }

Value php_fgetcsv(Value handle, Value length, String *separator, String *enclosure, String *escape) {
    CsvDialect dialect;
    if (!stream_argument(handle, 1) ||
        !csv_dialect_from_arguments(&dialect, separator, enclosure, builtin_argument_count() > 4 ? escape : NULL, 3))
        return VALUE_NULL;
    int64_t limit = length.tag == TAG_INT ? length.integer : 0;
    if (limit < 0 || limit == INT64_MAX)
        throw_argument_error(CLASS(ValueError), 2, "must be between 0 and %" PRId64, INT64_MAX - 1);
    Stream *stream = has_thrown() ? NULL : stream_argument(handle, 1);
    String *line = stream ? stream_read_line(stream, limit ? (size_t)limit : UNLIMITED) : NULL;
    Array *fields = line ? csv_parse(line, dialect, handle_next_line, stream) : NULL;
    string_release(line);
    return value_array_or_false(fields);
}
