// rt/ext/standard/stream/memory.c: streams in memory, and those that move to a file when they grow.
#include <stdio.h>

#include "rt/ext/standard/stream/stream.h"
#include "rt/ext/standard/text.h"

typedef struct MemoryStream {
    Stream stream;
    Buffer contents;
    size_t offset;  // may be past the end
} MemoryStream;

static MemoryStream *memory_of(Stream *stream) { return (MemoryStream *)stream; }
static bool is_read_only(const Stream *stream) { return stream->mode[0] == 'r'; }

static void extend_to(MemoryStream *memory, size_t size) {
    if (size > memory->contents.length) buffer_add_repeated(&memory->contents, '\0', size - memory->contents.length);
}

static ssize_t read_memory(Stream *stream, char *bytes, size_t size) {
    MemoryStream *memory = memory_of(stream);
    if (memory->offset >= memory->contents.length) {
        stream->is_at_end = true;
        return 0;
    }
    if (size > memory->contents.length - memory->offset) size = memory->contents.length - memory->offset;
    memcpy(bytes, buffer_bytes(&memory->contents) + memory->offset, size);
    memory->offset += size;
    return (ssize_t)size;
}

static ssize_t write_memory(Stream *stream, const char *bytes, size_t size) {
    MemoryStream *memory = memory_of(stream);
    if (is_read_only(stream)) return -1;
    if (stream->mode[0] == 'a') memory->offset = memory->contents.length;
    extend_to(memory, memory->offset);
    size_t old_length = memory->contents.length;
    memory->contents.length = memory->offset;
    if (memory->offset + size > old_length) {
        buffer_add(&memory->contents, bytes, size);
    } else {
        memcpy(buffer_bytes(&memory->contents) + memory->offset, bytes, size);
        memory->contents.length = old_length;
    }
    memory->offset += size;
    return (ssize_t)size;
}

static bool seek_memory(Stream *stream, int64_t offset, int whence) {
    MemoryStream *memory = memory_of(stream);
    if (whence != SEEK_SET && whence != SEEK_END) return false;
    if (whence == SEEK_END && __builtin_add_overflow(offset, (int64_t)memory->contents.length, &offset)) offset = -1;
    memory->offset = offset < 0 ? 0 : (size_t)offset;
    stream->position = offset < 0 ? -1 : offset;
    return offset >= 0;
}

static void close_memory(Stream *stream) { buffer_discard(&memory_of(stream)->contents); }

static bool stat_memory(Stream *stream, FileStatus *status) {
    *status = (FileStatus){.device = 0xC,
                           .mode = MODE_REGULAR | (is_read_only(stream) ? 0444 : 0666),
                           .link_count = 1,
                           .special_device = UINT64_MAX,
                           .size = (int64_t)memory_of(stream)->contents.length,
                           .block_size = -1,
                           .block_count = -1};
    return true;
}

static OptionResult set_memory_option(Stream *stream, StreamOption option, int64_t size, UNUSED int64_t detail) {
    MemoryStream *memory = memory_of(stream);
    if (option != OPTION_TRUNCATE) return OPTION_UNKNOWN;
    if (size < 0) return OPTION_DONE;
    if (is_read_only(stream)) return OPTION_FAILED;
    if ((size_t)size <= memory->contents.length && (size_t)size < memory->offset) memory->offset = (size_t)size;
    extend_to(memory, (size_t)size);
    memory->contents.length = (size_t)size;
    return OPTION_DONE;
}

static const StreamKind memory_kind = {"MEMORY",
                                       read_memory,
                                       write_memory,
                                       seek_memory,
                                       .close = close_memory,
                                       .stat = stat_memory,
                                       .set_option = set_memory_option};

static void *allocate_unbuffered(size_t size, const StreamKind *kind, const char *mode) {
    Stream *stream = stream_allocate(size, kind, strchr(mode, 'a') ? "a+b" : strpbrk(mode, "w+") ? "w+b" : "rb");
    stream->is_unbuffered = stream->reads_fully = true;
    return stream;
}

Stream *stream_in_memory(const char *mode) { return allocate_unbuffered(sizeof(MemoryStream), &memory_kind, mode); }

typedef struct TemporaryStream {
    Stream stream;
    Stream *store;
    int64_t memory_limit;
    Array *fields;  // may be NULL
} TemporaryStream;

static TemporaryStream *temporary_of(Stream *stream) { return (TemporaryStream *)stream; }
static Stream *store_of(Stream *stream) { return temporary_of(stream)->store; }

static bool move_to_file(TemporaryStream *temporary) {
    Stream *file = stream_enclose(stream_temporary_file());
    if (!file) {
        builtin_warning("Unable to create temporary file, Check permissions in temporary files directory.");
        return false;
    }
    Buffer *contents = &memory_of(temporary->store)->contents;
    stream_write(file, buffer_bytes(contents), contents->length);
    stream_seek(file, temporary->store->position, SEEK_SET);
    stream_close(temporary->store);
    temporary->store = file;
    return true;
}

static ssize_t read_temporary(Stream *stream, char *bytes, size_t size) {
    ssize_t count = stream_read(store_of(stream), bytes, size);
    stream->is_at_end |= stream_is_at_end(store_of(stream));
    return count;
}

static ssize_t write_temporary(Stream *stream, const char *bytes, size_t size) {
    TemporaryStream *temporary = temporary_of(stream);
    if (is_read_only(stream)) return -1;
    bool outgrows = temporary->store->kind == &memory_kind &&
                    memory_of(temporary->store)->offset + size >= (size_t)temporary->memory_limit;
    if (outgrows && !move_to_file(temporary)) return 0;
    if (stream->mode[0] == 'a') stream_seek(temporary->store, 0, SEEK_END);
    return stream_write(temporary->store, bytes, size);
}

static bool seek_temporary(Stream *stream, int64_t offset, int whence) {
    bool has_moved = stream_seek(store_of(stream), offset, whence);
    stream->position = store_of(stream)->position;
    stream->is_at_end = store_of(stream)->is_at_end;
    return has_moved;
}

static void close_temporary(Stream *stream) {
    stream_close(store_of(stream));
    array_release(temporary_of(stream)->fields);
}

static bool stat_temporary(Stream *stream, FileStatus *status) { return stream_stat(store_of(stream), status); }

static int descriptor_of_temporary(Stream *stream, DescriptorUse use, bool is_quiet) {
    if (store_of(stream)->kind == &memory_kind && (is_quiet || !move_to_file(temporary_of(stream)))) return -1;
    return stream_descriptor(store_of(stream), use, is_quiet);
}

static OptionResult set_temporary_option(Stream *stream, StreamOption option, int64_t value, int64_t detail) {
    return stream_set_option(store_of(stream), option, value, detail);
}

static void describe_temporary(Stream *stream, Array *fields) {
    const Array *own = temporary_of(stream)->fields;
    ARRAY_FOR_EACH(entry, own ? own : &empty_array) array_set(fields, entry.key, value_retain(entry.value));
}

#define TEMPORARY_OPERATIONS                                                                          \
    .read = read_temporary, .seek = seek_temporary, .close = close_temporary, .stat = stat_temporary, \
    .descriptor = descriptor_of_temporary, .set_option = set_temporary_option, .describe = describe_temporary

static const StreamKind temporary_kind = {"TEMP", TEMPORARY_OPERATIONS, .write = write_temporary};
static const StreamKind data_kind = {"RFC2397", TEMPORARY_OPERATIONS};

Stream *stream_temporary(const char *mode, int64_t memory_limit) {
    TemporaryStream *temporary = allocate_unbuffered(sizeof(TemporaryStream), &temporary_kind, mode);
    temporary->store = stream_enclose(stream_in_memory(mode));
    temporary->memory_limit = memory_limit;
    return &temporary->stream;
}

Stream *stream_of_data(const String *contents, const char *mode, Array *fields) {
    TemporaryStream *data = stream_allocate(sizeof(TemporaryStream), &data_kind, mode);
    data->stream.is_unbuffered = true;
    data->store = stream_enclose(stream_in_memory(mode));
    data->fields = fields;
    buffer_add_string(&memory_of(data->store)->contents, contents);
    return &data->stream;
}
