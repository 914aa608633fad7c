// rt/ext/standard/stream/stream.h: PHP's streams.
//
// A stream is a kind's operations, under a read buffer and two chains of filters. A kind embeds Stream at the start of
// a larger struct. Whoever makes or opens a stream owns one count of its resource, and either hands that to the
// program (stream_to_value) or gives it up (stream_close). Any operation may run PHP code, which cannot close the
// stream meanwhile. wrapper.h opens streams by name.
#pragma once

#include <stdio.h>

#include "rt/ext/api.h"
#include "rt/platform/child.h"
#include "rt/platform/file.h"

typedef struct Stream Stream;
typedef struct Filter Filter;
typedef struct Wrapper Wrapper;

// The first four have the numbers that a user wrapper's stream_set_option() is given.
typedef enum StreamOption {
    OPTION_BLOCKING = 1,
    OPTION_READ_BUFFER,   // a STREAM_BUFFER_ mode and a size
    OPTION_WRITE_BUFFER,  // the same
    OPTION_TIMEOUT,       // seconds and microseconds
    OPTION_LOCK,          // LOCKING_ flags, or zero to ask whether there are locks
    OPTION_TRUNCATE,      // a size, or -1 to ask
    OPTION_SYNC,          // whether to leave out the metadata, or -1 to ask
    OPTION_IS_ALIVE,      // fails if nothing more can come
} StreamOption;

typedef enum OptionResult { OPTION_DONE, OPTION_FAILED, OPTION_UNKNOWN } OptionResult;
typedef enum DescriptorUse { DESCRIPTOR_FOR_IO = 1, DESCRIPTOR_FOR_SELECT = 3 } DescriptorUse;

// Any function may be NULL.
typedef struct StreamKind {
    const char *label;
    ssize_t (*read)(Stream *stream, char *bytes, size_t size);  // sets `is_at_end`; -1 on failure
    ssize_t (*write)(Stream *stream, const char *bytes, size_t size);
    bool (*seek)(Stream *stream, int64_t offset, int whence);  // sets `position`
    bool (*flush)(Stream *stream);
    void (*close)(Stream *stream);
    bool (*stat)(Stream *stream, FileStatus *status);
    int (*descriptor)(Stream *stream, DescriptorUse use, bool is_quiet);  // borrowed; -1 if there is none
    OptionResult (*set_option)(Stream *stream, StreamOption option, int64_t value, int64_t detail);
    void (*describe)(Stream *stream, Array *fields);  // the first fields of stream_get_meta_data()
    String *(*read_entry)(Stream *stream);            // makes it a directory; NULL at the end
} StreamKind;

typedef enum LineEnding { ENDING_NEWLINE, ENDING_RETURN, ENDING_UNDETECTED } LineEnding;
enum { DEFAULT_CHUNK_SIZE = 8192, DEFAULT_MEMORY_LIMIT = 2 << 20 };

struct Stream {
    const StreamKind *kind;
    Resource *resource;  // NULL once another stream encloses it
    const Wrapper *wrapper;
    Resource *context;   // owned; may be NULL
    String *uri;         // owned; may be NULL
    Value wrapper_data;  // owned; may be undefined
    char mode[16];
    int64_t position;
    size_t chunk_size;
    Buffer ahead;  // read from the kind and filtered; the program has had the first `consumed` bytes
    size_t consumed;
    Filter *read_filters, *write_filters;
    LineEnding line_ending;
    uint32_t protection;  // fclose() is refused unless this is zero
    bool is_at_end, is_unbuffered, is_unseekable, needs_flush, is_finished;
    bool reads_fully;  // a short read is followed by another, since none of them waits
    bool writes_in_chunks;
    bool has_partial_read;  // the read under way has something to return, and so must not wait
};

extern const ResourceKind stream_resource;

// A zeroed block of `size` bytes that starts with a Stream.
void *stream_allocate(size_t size, const StreamKind *kind, const char *mode);
// The same for a standard stream, whose resource has a fixed id.
void *stream_allocate_with_id(size_t size, const StreamKind *kind, const char *mode, int64_t id);
// NULL is allowed.
void stream_close(OWNED Stream *stream);
// The first step of closing. Taken before the resource is closed, it lets filters still use that.
void stream_finish_writing(Stream *stream);
// Takes away the resource of a stream that is part of another, which must close it. NULL is allowed.
Stream *stream_enclose(Stream *stream);
// False for NULL.
INLINE Value stream_to_value(OWNED Stream *stream) { return stream ? value_resource(stream->resource) : VALUE_FALSE; }
// Borrowed; NULL if the value is not an open stream.
INLINE Stream *stream_of(Value value) {
    return value.tag == TAG_RESOURCE && value.resource->kind == &stream_resource ? value.resource->data : NULL;
}
// The same for argument `position` (from 1) of the running builtin, with PHP's TypeError.
Stream *stream_argument(Value value, uint32_t position);

#define UNLIMITED SIZE_MAX

INLINE size_t stream_buffered(const Stream *stream) { return stream->ahead.length - stream->consumed; }
INLINE void stream_drop_buffered(Stream *stream) { stream->ahead.length = stream->consumed = 0; }
// What one read gives, which may be less than `size`; -1 on failure.
ssize_t stream_read(Stream *stream, char *bytes, size_t size);
// The same as a string; NULL on failure.
String *stream_read_string(Stream *stream, size_t size);
String *stream_read_all(Stream *stream, size_t limit);
// All of it, as `include` reads: no more than the size that the stream reports. NULL on failure.
String *stream_read_source(Stream *stream);
// With its ending; NULL if there is nothing to read.
String *stream_read_line(Stream *stream, size_t limit);
// Up to a delimiter, which may be empty and is dropped; NULL if no whole record has come.
String *stream_read_record(Stream *stream, size_t limit, const String *delimiter);
// Where the first line of the text ends, or NULL. It may settle the stream's `line_ending`.
const char *stream_find_line_end(Stream *stream, const char *text, size_t length);
bool stream_is_at_end(Stream *stream);
// The next name in a directory, or NULL.
String *stream_read_entry(Stream *stream);

ssize_t stream_write(Stream *stream, const char *bytes, size_t size);
INLINE ssize_t stream_write_string(Stream *stream, const String *text) {
    return stream_write(stream, text->bytes, text->length);
}
// Past the filters.
ssize_t stream_write_unfiltered(Stream *stream, const char *bytes, size_t size);
bool stream_flush(Stream *stream);
bool stream_seek(Stream *stream, int64_t offset, int whence);
bool stream_stat(Stream *stream, FileStatus *status);
OptionResult stream_set_option(Stream *stream, StreamOption option, int64_t value, int64_t detail);
// Borrowed; -1 if there is none.
int stream_descriptor(Stream *stream, DescriptorUse use, bool is_quiet);
// Adds "timed_out", "blocked" and "eof", for a kind's `describe`.
void stream_describe_state(Array *fields, bool has_timed_out, bool is_blocking, bool is_at_end);

// Both give the number of bytes, or -1 on failure.
int64_t stream_copy(Stream *source, Stream *target, size_t limit);
int64_t stream_print_rest(Stream *stream);

// Kinds of stream that need no name.

Stream *stream_from_descriptor(OWNED int descriptor, const char *mode);
// One end of a pipe to a child, which closing waits for. If `status` is set, the child's exit status goes there.
Stream *stream_from_child(OWNED int descriptor, const char *mode, ChildId child);
void stream_report_exit_to(Stream *stream, int *status);
Stream *stream_in_memory(const char *mode);
// In memory until it reaches `memory_limit` bytes, and then in a file.
Stream *stream_temporary(const char *mode, int64_t memory_limit);
// The same with given contents, as a kind of another name, whose metadata are `fields`.
Stream *stream_of_data(const String *contents, const char *mode, OWNED Array *fields);
// A file that is removed on closing; NULL on failure.
Stream *stream_temporary_file(void);
