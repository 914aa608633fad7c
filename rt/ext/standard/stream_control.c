// rt/ext/standard/stream_control.c: the stream_ functions that apply to any stream.
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

#include "rt/ext/standard/stream/wrapper.h"
#include "rt/platform/descriptor.h"
#include "standard_stubs.h"

static size_t limit_of(Value length) {
    return length.tag == TAG_INT && length.integer >= 0 ? (size_t)length.integer : UNLIMITED;
}

static Value failed_to_seek(int64_t offset) {
    builtin_warning("Failed to seek to position %" PRId64 " in the stream", offset);
    return VALUE_FALSE;
}

Value php_stream_copy_to_stream(Value from, Value to, Value length, int64_t offset) {
    Stream *source = stream_argument(from, 1);
    if (!source || !stream_argument(to, 2)) return VALUE_NULL;
    if (offset > 0 && !stream_seek(source, offset, SEEK_SET)) return failed_to_seek(offset);
    int64_t count = stream_of(to) ? stream_copy(source, stream_of(to), limit_of(length)) : -1;
    return count < 0 ? VALUE_FALSE : value_int(count);
}

Value php_stream_get_contents(Value handle, Value length, int64_t offset) {
    Stream *stream = stream_argument(handle, 1);
    if (stream && length.tag == TAG_INT && length.integer < -1)
        throw_argument_error(CLASS(ValueError), 2, "must be greater than or equal to -1");
    if (has_thrown()) return VALUE_NULL;
    if (offset >= 0 && offset != stream->position) {
        // A step forward works on streams that cannot seek, too.
        bool is_forward = stream->position >= 0 && offset > stream->position;
        if (!stream_seek(stream, is_forward ? offset - stream->position : offset, is_forward ? SEEK_CUR : SEEK_SET))
            return failed_to_seek(offset);
    }
    return value_string(stream_read_all(stream, limit_of(length)));
}

static bool set_option(Value handle, StreamOption option, int64_t value, int64_t detail) {
    Stream *stream = stream_argument(handle, 1);
    return stream && stream_set_option(stream, option, value, detail) == OPTION_DONE;
}

static int64_t set_buffer(Value handle, StreamOption option, int64_t size) {
    return set_option(handle, option, size ? CONSTANT_STREAM_BUFFER_FULL : CONSTANT_STREAM_BUFFER_NONE,
                      size ? size : BUFSIZ)
               ? 0
               : -1;
}

bool php_stream_supports_lock(Value handle) { return set_option(handle, OPTION_LOCK, 0, 0); }
int64_t php_stream_set_write_buffer(Value handle, int64_t size) {
    return set_buffer(handle, OPTION_WRITE_BUFFER, size);
}
int64_t php_stream_set_read_buffer(Value handle, int64_t size) { return set_buffer(handle, OPTION_READ_BUFFER, size); }

bool php_stream_set_blocking(Value handle, bool enable) {
    Stream *stream = stream_argument(handle, 1);
    return stream && stream_set_option(stream, OPTION_BLOCKING, enable, 0) != OPTION_FAILED;
}

bool php_stream_set_timeout(Value handle, int64_t seconds, int64_t microseconds) {
    enum { MILLION = 1000000 };
    return set_option(handle, OPTION_TIMEOUT, (int64_t)((uint64_t)seconds + (uint64_t)(microseconds / MILLION)),
                      microseconds % MILLION);
}

Array *php_stream_get_meta_data(Value handle) {
    Stream *stream = stream_argument(handle, 1);
    if (!stream) return NULL;
    Array *fields = array_new_hashed(0);
    if (stream->kind->describe)
        stream->kind->describe(stream, fields);
    else
        stream_describe_state(fields, false, true, stream_is_at_end(stream));
    if (stream->wrapper_data.tag) array_set_c(fields, "wrapper_data", value_retain(stream->wrapper_data));
    if (stream->wrapper) array_set_c(fields, "wrapper_type", value_from_c(stream->wrapper->label));
    array_set_c(fields, "stream_type", value_from_c(stream->kind->label));
    array_set_c(fields, "mode", value_from_c(stream->mode));
    array_set_c(fields, "unread_bytes", value_int((int64_t)stream_buffered(stream)));
    array_set_c(fields, "seekable", value_bool(!stream->is_unseekable));
    if (stream->uri) array_set_c(fields, "uri", value_string(string_retain(stream->uri)));
    return fields;
}

Value php_stream_get_line(Value handle, int64_t length, String *ending) {
    Stream *stream = stream_argument(handle, 1);
    if (stream && length < 0) throw_argument_error(CLASS(ValueError), 2, "must be greater than or equal to 0");
    return has_thrown() ? VALUE_NULL
                        : value_string_or_false(
                              stream_read_record(stream, length ? (size_t)length : DEFAULT_CHUNK_SIZE, ending));
}

Value php_stream_resolve_include_path(String *filename) {
    return value_string_or_false(include_path_resolve(filename->length ? filename : LITERAL(".")));
}

Array *php_stream_get_wrappers(void) {
    Array *schemes = array_new(0);
    ARRAY_FOR_EACH(entry, *wrapper_table()) array_append(schemes, key_to_value(entry.key));
    return schemes;
}

bool php_stream_is_local(Value subject) {
    const Wrapper *wrapper = NULL;
    if (subject.tag == TAG_RESOURCE) {
        const Stream *stream = resource_argument(subject, 1, &stream_resource);
        wrapper = stream ? stream->wrapper : NULL;
    } else {
        String *url = value_to_string(subject);
        if (!has_thrown()) wrapper = wrapper_for(url, 0);
        string_release(url);
    }
    return wrapper && !wrapper->is_remote;
}

bool php_stream_isatty(Value handle) {
    Stream *stream = stream_argument(handle, 1);
    int descriptor = stream ? stream_descriptor(stream, DESCRIPTOR_FOR_SELECT, true) : -1;
    return descriptor >= 0 && platform_is_terminal(descriptor);
}

int64_t php_stream_set_chunk_size(Value handle, int64_t size) {
    Stream *stream = stream_argument(handle, 1);
    if (stream && (size <= 0 || size > INT_MAX))
        throw_argument_error(CLASS(ValueError), 2, "%s", size <= 0 ? "must be greater than 0" : "is too large");
    if (has_thrown()) return 0;
    size_t old = stream->chunk_size;
    stream->chunk_size = (size_t)size;
    return (int64_t)old;
}
