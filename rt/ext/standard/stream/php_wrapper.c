// rt/ext/standard/stream/php_wrapper.c: php://, and the constants for the standard streams.
#include <errno.h>
#include <stdlib.h>
#include <strings.h>

#include "rt/core/request/host.h"
#include "rt/ext/standard/stream/filter.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/surroundings.h"
#include "standard_stubs.h"

static const char *const standard_names[] = {"stdin", "stdout", "stderr"};

static Value standard_constant(int descriptor, const char *mode) {
    // Not php_wrapper itself, which would link every other kind of stream.
    static const Wrapper namesake = {.label = "PHP"};
    Stream *stream = stream_standard(descriptor, mode);
    stream->wrapper = &namesake;
    stream->uri = string_format("php://%s", standard_names[descriptor]);
    return stream_to_value(stream);
}

Value compute_STDIN(void) { return standard_constant(STANDARD_INPUT, "rb"); }
Value compute_STDOUT(void) { return standard_constant(STANDARD_OUTPUT, "wb"); }
Value compute_STDERR(void) { return standard_constant(STANDARD_ERROR, "wb"); }

static ssize_t read_nothing(Stream *stream, UNUSED char *bytes, UNUSED size_t size) {
    stream->is_at_end = true;
    return -1;
}

static ssize_t write_output(UNUSED Stream *stream, const char *bytes, size_t size) {
    output_write(bytes, size);
    return (ssize_t)size;
}

static ssize_t refuse_write(UNUSED Stream *stream, UNUSED const char *bytes, UNUSED size_t size) { return -1; }

static const StreamKind output_kind = {"Output", read_nothing, .write = write_output};

// The body of a request, which a command line does not have.
typedef struct InputStream {
    Stream stream;
    size_t offset;
} InputStream;

static const char *request_body(size_t *size) {
    *size = 0;
    return request.host->web ? request.host->web->body(size) : NULL;
}

static ssize_t read_input(Stream *stream, char *bytes, size_t size) {
    size_t *offset = &((InputStream *)stream)->offset, total;
    const char *body = request_body(&total);
    size_t left = total > *offset ? total - *offset : 0, length = left < size ? left : size;
    if (length) memcpy(bytes, body + *offset, length);
    *offset += length;
    stream->is_at_end = !length;
    return (ssize_t)length;
}

static bool seek_input(Stream *stream, int64_t offset, int whence) {
    size_t total, *place = &((InputStream *)stream)->offset;
    request_body(&total);
    uint64_t wanted = (uint64_t)offset + (whence == SEEK_END ? total : whence == SEEK_CUR ? *place : 0);
    if (wanted > total) return false;
    stream->position = (int64_t)(*place = wanted);
    return true;
}

static const StreamKind input_kind = {"Input", read_input, refuse_write, .seek = seek_input};

static Stream *open_duplicate(Opening *opening, int original) {
    surroundings_note_change(SURROUNDING_STANDARD_STREAMS);
    int descriptor = platform_duplicate(original);
    if (descriptor >= 0) return stream_from_descriptor(descriptor, opening->mode);
    return opening_fail(opening, "Error duping file descriptor %d; possibly it doesn't exist: [%d]: %s", original,
                        errno, strerror(errno));
}

static Stream *open_numbered(Opening *opening, const char *digits) {
    char *end;
    long number = strtol(digits, &end, 10);
    if (end == digits || *end)
        return opening_fail(opening, "php://fd/ stream must be specified in the form php://fd/<orig fd>");
    if (number >= 0 && number < platform_descriptor_limit()) return open_duplicate(opening, (int)number);
    return opening_fail(opening, "The file descriptors must be non-negative numbers smaller than %d",
                        platform_descriptor_limit());
}

static const char *after(const char *text, const char *prefix) {
    return strncasecmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static Stream *open_temporary(const Opening *opening, const char *options) {
    const char *digits = after(options, "/maxmemory:");
    int64_t limit = digits ? strtoll(digits, NULL, 10) : DEFAULT_MEMORY_LIMIT;
    if (limit >= 0) return stream_temporary(opening->mode, limit);
    throw_argument_error(CLASS(ValueError), 2, "must be greater than or equal to 0");
    return NULL;
}

static void attach_named(Stream *stream, String *name, bool is_for_reading) {
    Filter *filter = filter_create(name, VALUE_UNDEFINED);
    if (filter)
        filter_attach(filter, stream, is_for_reading, false);
    else
        builtin_warning("Unable to create filter (%s)", name->bytes);
}

static String *decode_part(const char *start, size_t length) {
    String *part = string_new(start, length), *decoded = php_urldecode(part);
    string_release(part);
    return decoded;
}

static void attach_list(Stream *stream, const char *list, bool reads, bool writes) {
    for (size_t length; *(list += strspn(list, "|")); list += length) {
        String *name = decode_part(list, length = strcspn(list, "|"));
        if (reads) attach_named(stream, name, true);
        if (writes) attach_named(stream, name, false);
        string_release(name);
    }
}

static Stream *open_filtered(Opening *opening, const char *lists) {
    const char *end = strstr(lists, "/resource=");
    if (!end) {
        throw_error(CLASS(Error), "No URL resource specified");
        return NULL;
    }
    String *path = string_from_c(end + strlen("/resource="));
    Stream *stream = stream_open(path, opening->mode, opening->options, opening->context);
    string_release(path);
    for (size_t length; stream && (lists += strspn(lists, "/")) < end; lists += length) {
        String *list = decode_part(lists, length = strcspn(lists, "/"));
        const char *for_reading = after(list->bytes, "read="), *for_writing = after(list->bytes, "write=");
        if (for_reading || for_writing)
            attach_list(stream, for_reading ? for_reading : for_writing, for_reading, for_writing);
        else
            attach_list(stream, list->bytes, strpbrk(opening->mode, "r+"), strpbrk(opening->mode, "wa+"));
        string_release(list);
    }
    if (!has_thrown()) return stream;
    stream_close(stream);
    return NULL;
}

static Stream *open_php(Opening *opening) {
    const char *name = opening->path->bytes + strlen("php://");
    if (after(name, "filter/")) return open_filtered(opening, name + strlen("filter"));
    if (strcasecmp(name, "output") == 0) return stream_allocate(sizeof(Stream), &output_kind, "wb");
    if (after(name, "temp")) return open_temporary(opening, after(name, "temp"));
    if (strcasecmp(name, "memory") == 0) return stream_in_memory(opening->mode);
    if ((opening->options & OPEN_FOR_INCLUDE) && !ini_bool(INI_ALLOW_URL_INCLUDE)) return NULL;
    if (strcasecmp(name, "input") == 0) return stream_allocate(sizeof(InputStream), &input_kind, "rb");
    if (after(name, "fd/")) return open_numbered(opening, after(name, "fd/"));
    for (int descriptor = 0; descriptor < (int)LENGTH_OF(standard_names); descriptor++)
        if (strcasecmp(name, standard_names[descriptor]) == 0) return open_duplicate(opening, descriptor);
    builtin_warning("Invalid php:// URL specified");
    return NULL;
}

const Wrapper php_wrapper = {"PHP", .open = open_php};
