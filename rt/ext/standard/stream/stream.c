// rt/ext/standard/stream/stream.c: a stream's life, and all that is done to one but reading.
#include "rt/ext/standard/stream/stream.h"

#include <stdio.h>

#include "rt/ext/standard/stream/filter.h"

static bool flush(Stream *stream, FilterFlush how) {
    if (stream->write_filters) filters_write(stream, NULL, how);
    stream->needs_flush = false;
    stream->protection++;
    bool is_flushed = !stream->kind->flush || stream->kind->flush(stream);
    stream->protection--;
    return is_flushed;
}

void stream_finish_writing(Stream *stream) {
    if (stream->is_finished) return;
    stream->is_finished = true;
    if (stream->needs_flush || stream->write_filters) flush(stream, FLUSH_FOR_CLOSE);
}

// Its resource is closed already. Another stands in, so that it is still destroyed if a filter ends in a fatal error.
static void finish_filters(Stream *stream) {
    Resource *deputy = resource_new_with_id(&stream_resource, stream, stream->resource ? stream->resource->id : 0);
    stream_finish_writing(stream);
    deputy->data = NULL;
    resource_close(deputy);
    counted_release(&deputy->header);
}

static void destroy(void *data) {
    Stream *stream = data;
    if (!stream) return;
    if (stream->write_filters && !stream->is_finished) finish_filters(stream);
    stream_finish_writing(stream);
    if (stream->kind->close) stream->kind->close(stream);
    while (stream->read_filters) filter_remove(stream->read_filters);
    while (stream->write_filters) filter_remove(stream->write_filters);
    value_release(stream->wrapper_data);
    if (stream->context) counted_release(&stream->context->header);
    string_release(stream->uri);
    buffer_discard(&stream->ahead);
    heap_free(stream);
}

const ResourceKind stream_resource = {"stream", destroy};

void *stream_allocate_with_id(size_t size, const StreamKind *kind, const char *mode, int64_t id) {
    Stream *stream = heap_allocate_zeroed(size);
    stream->kind = kind;
    stream->chunk_size = DEFAULT_CHUNK_SIZE;
    stream->is_unseekable = !kind->seek;
    stream->line_ending = ini_bool(INI_AUTO_DETECT_LINE_ENDINGS) ? ENDING_UNDETECTED : ENDING_NEWLINE;
    memcpy(stream->mode, mode, strnlen(mode, sizeof stream->mode - 1));
    stream->resource = id ? resource_new_with_id(&stream_resource, stream, id) : resource_new(&stream_resource, stream);
    return stream;
}

void *stream_allocate(size_t size, const StreamKind *kind, const char *mode) {
    return stream_allocate_with_id(size, kind, mode, 0);
}

bool ini_accept_AUTO_DETECT_LINE_ENDINGS(String *value, UNUSED IniStage stage) {
    if (ini_parse_bool(value)) raise_deprecated("auto_detect_line_endings is deprecated");
    return true;
}

void stream_close(Stream *stream) {
    Resource *resource = stream ? stream->resource : NULL;
    if (!resource) {
        destroy(stream);
        return;
    }
    stream_finish_writing(stream);
    resource_close(resource);
    counted_release(&resource->header);
}

Stream *stream_enclose(Stream *stream) {
    if (!stream) return NULL;
    stream->resource->data = NULL;
    resource_close(stream->resource);
    counted_release(&stream->resource->header);
    stream->resource = NULL;
    return stream;
}

Stream *stream_argument(Value value, uint32_t position) {
    Stream *stream = stream_of(value);
    if (LIKELY(stream)) return stream;
    if (value.tag == TAG_RESOURCE)
        throw_argument_error(CLASS(TypeError), position, "must be an open stream resource");
    else
        throw_argument_error(CLASS(TypeError), position, "must be of type resource, %s given", value_name(value));
    return NULL;
}

static bool seek_kind(Stream *stream, int64_t offset, int whence) {
    stream->protection++;
    bool has_moved = stream->kind->seek(stream, offset, whence);
    stream->protection--;
    return has_moved;
}

// The kind is further on than the program by what has been read ahead.
static void give_back_buffered(Stream *stream) {
    if (stream->is_unseekable || !stream_buffered(stream)) return;
    stream_drop_buffered(stream);
    seek_kind(stream, stream->position, SEEK_SET);
}

ssize_t stream_write_unfiltered(Stream *stream, const char *bytes, size_t size) {
    give_back_buffered(stream);
    size_t total = 0;
    ssize_t written = 0;
    stream->protection++;
    while (total < size) {
        size_t rest = size - total;
        request_note_outside();
        written = stream->kind->write(
            stream, bytes + total, stream->writes_in_chunks && rest > stream->chunk_size ? stream->chunk_size : rest);
        if (written <= 0) break;
        total += (size_t)written;
        stream->position += written;
    }
    stream->protection--;
    return total ? (ssize_t)total : written;
}

ssize_t stream_write(Stream *stream, const char *bytes, size_t size) {
    if (!size) return 0;
    if (!stream->kind->write) {
        builtin_notice("Stream is not writable");
        return -1;
    }
    ssize_t written = stream->write_filters ? filters_write(stream, string_new(bytes, size), FLUSH_NOT)
                                            : stream_write_unfiltered(stream, bytes, size);
    stream->needs_flush |= written != 0;
    return written;
}

bool stream_flush(Stream *stream) { return flush(stream, FLUSH_SO_FAR); }

static bool skip_by_reading(Stream *stream, int64_t distance) {
    char skipped[1024];
    for (ssize_t count; distance > 0; distance -= count) {
        count = stream_read(stream, skipped, distance < (int64_t)sizeof skipped ? (size_t)distance : sizeof skipped);
        if (count <= 0) return false;
    }
    stream->is_at_end = false;
    return true;
}

static bool skip_buffered(Stream *stream, int64_t offset, int whence) {
    if (stream->is_unbuffered || (whence != SEEK_SET && whence != SEEK_CUR)) return false;
    int64_t distance;
    if (__builtin_sub_overflow(offset, whence == SEEK_SET ? stream->position : 0, &distance)) return false;
    if (distance <= 0 || (size_t)distance > stream_buffered(stream)) return false;
    stream->consumed += (size_t)distance;
    stream->position += distance;
    stream->is_at_end = false;
    return true;
}

bool stream_seek(Stream *stream, int64_t offset, int whence) {
    if (whence == SEEK_SET && offset < 0) return false;
    if (skip_buffered(stream, offset, whence)) return true;
    if (!stream->is_unseekable) {
        if (stream->write_filters) stream_flush(stream);
        if (whence == SEEK_CUR && __builtin_add_overflow(offset, stream->position, &offset)) offset = INT64_MAX;
        if (whence == SEEK_CUR) whence = SEEK_SET;
        bool has_moved = seek_kind(stream, offset, whence);
        if (has_moved) stream->is_at_end = false;
        // A user's wrapper turns out to be unseekable only when it is tried.
        if (has_moved || !stream->is_unseekable) {
            stream_drop_buffered(stream);
            return has_moved;
        }
    }
    if (whence == SEEK_CUR && offset >= 0) return skip_by_reading(stream, offset);
    builtin_warning("Stream does not support seeking");
    return false;
}

bool stream_stat(Stream *stream, FileStatus *status) {
    *status = (FileStatus){0};
    stream->protection++;
    bool is_known = stream->kind->stat && stream->kind->stat(stream, status);
    stream->protection--;
    return is_known;
}

OptionResult stream_set_option(Stream *stream, StreamOption option, int64_t value, int64_t detail) {
    stream->protection++;
    OptionResult result =
        stream->kind->set_option ? stream->kind->set_option(stream, option, value, detail) : OPTION_UNKNOWN;
    stream->protection--;
    if (result != OPTION_UNKNOWN || option != OPTION_READ_BUFFER) return result;
    stream->is_unbuffered = value == 0;
    return OPTION_DONE;
}

int stream_descriptor(Stream *stream, DescriptorUse use, bool is_quiet) {
    if (use == DESCRIPTOR_FOR_IO) {
        stream_flush(stream);
        give_back_buffered(stream);
    }
    if (use == DESCRIPTOR_FOR_IO && (stream->read_filters || stream->write_filters)) {
        if (!is_quiet) builtin_warning("Cannot cast a filtered stream on this system");
        return -1;
    }
    stream->protection++;
    int descriptor = stream->kind->descriptor ? stream->kind->descriptor(stream, use, is_quiet) : -1;
    stream->protection--;
    if (descriptor < 0 && !is_quiet)
        builtin_warning("Cannot represent a stream of type %s as a %s", stream->kind->label,
                        use == DESCRIPTOR_FOR_IO ? "File Descriptor" : "select()able descriptor");
    if (descriptor >= 0 && use == DESCRIPTOR_FOR_IO && !is_quiet && stream_buffered(stream))
        builtin_warning("%zu bytes of buffered data lost during stream conversion!", stream_buffered(stream));
    return descriptor;
}

void stream_describe_state(Array *fields, bool has_timed_out, bool is_blocking, bool is_at_end) {
    array_set_c(fields, "timed_out", value_bool(has_timed_out));
    array_set_c(fields, "blocked", value_bool(is_blocking));
    array_set_c(fields, "eof", value_bool(is_at_end));
}

static bool write_whole(Stream *stream, const char *bytes, size_t size) {
    for (ssize_t written; size; bytes += written, size -= (size_t)written)
        if ((written = stream_write(stream, bytes, size)) <= 0) return false;
    return true;
}

int64_t stream_copy(Stream *source, Stream *target, size_t limit) {
    enum { LARGE_PIECE = 8 * DEFAULT_CHUNK_SIZE };
    // Filters and user wrappers can tell the size of the pieces.
    size_t piece_size =
        source->reads_fully && target->reads_fully && !target->write_filters ? LARGE_PIECE : DEFAULT_CHUNK_SIZE;
    char *piece = heap_allocate(piece_size);
    size_t total = 0;
    ssize_t count = 0;
    source->protection++;
    target->protection++;
    while (total < limit &&
           (count = stream_read(source, piece, limit - total < piece_size ? limit - total : piece_size)) > 0) {
        if (!write_whole(target, piece, (size_t)count)) {
            count = -1;
            break;
        }
        total += (size_t)count;
    }
    source->protection--;
    target->protection--;
    heap_free(piece);
    return count < 0 ? -1 : (int64_t)total;
}

int64_t stream_print_rest(Stream *stream) {
    char piece[DEFAULT_CHUNK_SIZE];
    int64_t total = 0;
    ssize_t count;
    stream->protection++;
    for (; (count = stream_read(stream, piece, sizeof piece)) > 0; total += count) output_write(piece, (size_t)count);
    stream->protection--;
    return total ? total : count;
}
