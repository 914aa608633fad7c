// rt/ext/standard/file_contents.c: reading and writing a whole file, by its name.
#include <inttypes.h>
#include <stdio.h>

#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/ext/standard/text.h"
#include "rt/platform/descriptor.h"
#include "standard_stubs.h"

static Stream *open_file(String *path, const char *mode, bool uses_include_path, Resource *context) {
    if (has_thrown()) return NULL;
    return stream_open(path, mode, OPEN_REPORTING_ERRORS | (uses_include_path ? OPEN_USING_INCLUDE_PATH : 0), context);
}

static Array *split_lines(Stream *stream, const String *text, int64_t flags) {
    Array *lines = array_new(0);
    const char *start = text->bytes, *limit = string_end(text);
    for (const char *end; (end = stream_find_line_end(stream, start, (size_t)(limit - start))); start = end + 1) {
        const char *stop = !(flags & CONSTANT_FILE_IGNORE_NEW_LINES)        ? end + 1
                           : end > start && *end == '\n' && end[-1] == '\r' ? end - 1
                                                                            : end;
        if (stop > start || !(flags & CONSTANT_FILE_SKIP_EMPTY_LINES))
            array_append(lines, value_string(string_between(start, stop)));
    }
    if (start < limit) array_append(lines, value_string(string_between(start, limit)));
    return lines;
}

Value php_file(String *filename, int64_t flags, Value context) {
    if (flags & ~(int64_t)(CONSTANT_FILE_USE_INCLUDE_PATH | CONSTANT_FILE_IGNORE_NEW_LINES |
                           CONSTANT_FILE_SKIP_EMPTY_LINES | CONSTANT_FILE_NO_DEFAULT_CONTEXT)) {
        throw_argument_error(CLASS(ValueError), 2, "must be a valid flag value");
        return VALUE_NULL;
    }
    Stream *stream = open_file(filename, "rb", flags & CONSTANT_FILE_USE_INCLUDE_PATH,
                               stream_context_unless_declined(context, 3, flags));
    if (!stream) return VALUE_FALSE;
    String *text = stream_read_all(stream, UNLIMITED);
    Array *lines = split_lines(stream, text, flags);
    string_release(text);
    stream_close(stream);
    return value_array(lines);
}

Value php_file_get_contents(String *filename, bool use_include_path, Value context, int64_t offset, Value length) {
    if (length.tag == TAG_INT && length.integer < 0) {
        throw_argument_error(CLASS(ValueError), 5, "must be greater than or equal to 0");
        return VALUE_NULL;
    }
    Stream *stream = open_file(filename, "rb", use_include_path, stream_context_argument(context, 3));
    if (!stream) return VALUE_FALSE;
    if (stream->wrapper == &plain_wrapper) stream->is_unbuffered = true;
    String *contents = NULL;
    if (offset && !stream_seek(stream, offset, offset > 0 ? SEEK_SET : SEEK_END))
        builtin_warning("Failed to seek to position %" PRId64 " in the stream", offset);
    else
        contents = stream_read_all(stream, length.tag == TAG_INT ? (size_t)length.integer : UNLIMITED);
    stream_close(stream);
    return value_string_or_false(contents);
}

// These give the number of bytes written, or -1.

static int64_t put_text(Stream *stream, Value value, bool is_element) {
    String *text = value_to_string(value);
    int64_t written = stream_write_string(stream, text);
    if (written < 0 && is_element) {
        builtin_warning("Failed to write %zu bytes to %s", text->length, stream->uri->bytes);
    } else if (written >= 0 && (size_t)written != text->length) {
        builtin_warning("Only %" PRId64 " of %zu bytes written, possibly out of free disk space", written,
                        text->length);
        written = -1;
    }
    string_release(text);
    return written;
}

static int64_t put_data(Stream *stream, Value data) {
    if (data.tag == TAG_RESOURCE) return stream_of(data) ? stream_copy(stream_of(data), stream, UNLIMITED) : -1;
    if (data.tag == TAG_OBJECT && !data.object->class->magic.to_string) return -1;
    if (data.tag != TAG_ARRAY) return put_text(stream, data, false);
    int64_t total = 0;
    ARRAY_FOR_EACH(entry, data.array) {
        int64_t written = put_text(stream, entry.value, true);
        if (written < 0) return -1;
        total += written;
    }
    return total;
}

Value php_file_put_contents(String *filename, Value data, int64_t flags, Value context) {
    if (data.tag == TAG_RESOURCE && !resource_argument(data, 2, &stream_resource)) return VALUE_NULL;
    bool locks = flags & CONSTANT_LOCK_EX, appends = flags & CONSTANT_FILE_APPEND;
    if (locks && !appends && strstr(filename->bytes, "://") && wrapper_local_path(filename->bytes) == filename->bytes) {
        builtin_warning("Exclusive locks may only be set for regular files");
        return VALUE_FALSE;
    }
    Stream *stream =
        open_file(filename,
                  appends ? "ab"
                  : locks ? "cb"
                          : "wb",
                  flags & CONSTANT_FILE_USE_INCLUDE_PATH, stream_context_unless_declined(context, 4, flags));
    if (!stream) return VALUE_FALSE;
    int64_t written = -1;
    if (locks && (stream_set_option(stream, OPTION_LOCK, 0, 0) != OPTION_DONE ||
                  stream_set_option(stream, OPTION_LOCK, LOCKING_EXCLUSIVE, 0) != OPTION_DONE)) {
        builtin_warning("Exclusive locks are not supported for this stream");
    } else {
        if (locks && !appends) stream_set_option(stream, OPTION_TRUNCATE, 0, 0);
        written = put_data(stream, data);
    }
    stream_close(stream);
    return written < 0 ? VALUE_FALSE : value_int(written);
}

Value php_readfile(String *filename, bool use_include_path, Value context) {
    Stream *stream = open_file(filename, "rb", use_include_path, stream_context_argument(context, 3));
    if (!stream) return VALUE_FALSE;
    int64_t size = stream_print_rest(stream);
    stream_close(stream);
    return value_int(size);
}

static bool stat_url(String *url, int flags, Resource *context, FileStatus *status) {
    const Wrapper *wrapper = wrapper_for(url, 0);
    *status = (FileStatus){0};
    return wrapper && wrapper->stat && wrapper->stat((Target){wrapper, url, context}, flags, status);
}

static bool may_copy(String *from, String *to, Resource *context) {
    FileStatus source, target;
    if (!stat_url(from, 0, context, &source)) return true;
    if (!mode_is_folder(source.mode) && !stat_url(to, CONSTANT_STREAM_URL_STAT_QUIET, context, &target)) return true;
    if (mode_is_folder(source.mode) || mode_is_folder(target.mode)) {
        builtin_warning("The %s argument to copy() function cannot be a directory",
                        mode_is_folder(source.mode) ? "first" : "second");
        return false;
    }
    if (source.inode && target.inode) return source.inode != target.inode || source.device != target.device;
    return !string_equals(from, to);
}

bool file_copy(String *from, String *to, Resource *context) {
    Stream *source = may_copy(from, to, context) ? open_file(from, "rb", false, context) : NULL;
    Stream *target = source ? open_file(to, "wb", false, context) : NULL;
    bool is_copied = target && stream_copy(source, target, UNLIMITED) >= 0;
    stream_close(source);
    stream_close(target);
    return is_copied;
}

bool php_copy(String *from, String *to, Value context) {
    if (wrapper_for(from, 0) == &plain_wrapper && !basedir_allows(wrapper_local_path(from->bytes))) return false;
    Resource *resource = stream_context_argument(context, 3);
    return resource && file_copy(from, to, resource);
}
