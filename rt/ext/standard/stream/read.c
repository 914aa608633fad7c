// rt/ext/standard/stream/read.c: reading through the buffer. When and how much a kind is asked for follows PHP, since
// user wrappers, filters and feof() can tell.
#include "rt/ext/standard/stream/filter.h"
#include "rt/ext/standard/text.h"

static size_t smaller(size_t left, size_t right) { return left < right ? left : right; }
static const char *buffered_bytes(Stream *stream) { return buffer_bytes(&stream->ahead) + stream->consumed; }

static ssize_t read_kind(Stream *stream, char *bytes, size_t size) {
    if (!stream->kind->read) return -1;
    stream->protection++;
    request_note_outside();
    ssize_t count = stream->kind->read(stream, bytes, size);
    stream->protection--;
    return count;
}

// Apart from the buffer, which PHP code that runs meanwhile may change.
static String *read_chunk(Stream *stream) {
    String *chunk = string_allocate(stream->chunk_size);
    ssize_t count = read_kind(stream, chunk->bytes, chunk->length);
    if (count >= 0) return string_resize(chunk, (size_t)count);
    string_release(chunk);
    return NULL;
}

static bool fill_through_filters(Stream *stream, size_t size) {
    while (!stream->is_at_end && stream_buffered(stream) < smaller(size, stream->chunk_size)) {
        String *chunk = read_chunk(stream);
        if (!chunk && !stream_buffered(stream)) return false;
        bool is_empty = !chunk || !chunk->length;
        if (!filters_read(stream, chunk, stream->is_at_end ? FLUSH_FOR_CLOSE : is_empty ? FLUSH_SO_FAR : FLUSH_NOT)) {
            stream->is_at_end = true;
            return false;
        }
        if (is_empty) break;
    }
    return true;
}

// Reads once more, unless `size` bytes are there already. False on failure.
static bool fill(Stream *stream, size_t size) {
    size_t kept = stream_buffered(stream);
    if (kept >= size) return true;
    if (stream->consumed >= kept && stream->consumed) {
        memcpy(buffer_bytes(&stream->ahead), buffered_bytes(stream), kept);
        stream->ahead.length = kept;
        stream->consumed = 0;
    }
    if (stream->read_filters) return fill_through_filters(stream, size);
    String *chunk = read_chunk(stream);
    if (!chunk) return false;
    buffer_add_string(&stream->ahead, chunk);
    string_release(chunk);
    return true;
}

static const char *take(Stream *stream, size_t size) {
    const char *bytes = buffered_bytes(stream);
    stream->consumed += size;
    stream->position += (int64_t)size;
    return bytes;
}

static size_t take_into(Stream *stream, char *bytes, size_t size) {
    size = smaller(size, stream_buffered(stream));
    if (size) bytes_copy(bytes, take(stream, size), size);
    return size;
}

// How much of a read need not pass through the empty buffer.
static size_t direct_part(const Stream *stream, size_t size) {
    if (stream->read_filters) return 0;
    if (stream->is_unbuffered || stream->chunk_size == 1) return size;
    return stream->reads_fully && strpbrk(stream->mode, "r+") ? size - size % stream->chunk_size : 0;
}

static ssize_t read_more(Stream *stream, char *bytes, size_t size) {
    size_t direct = direct_part(stream, size);
    if (!direct) return fill(stream, size) ? (ssize_t)take_into(stream, bytes, size) : -1;
    ssize_t count = read_kind(stream, bytes, direct);
    if (count > 0) stream->position += count;
    return count;
}

ssize_t stream_read(Stream *stream, char *bytes, size_t size) {
    size_t total = take_into(stream, bytes, size);
    ssize_t count = 0;
    while (total < size) {
        stream->has_partial_read = total > 0;
        count = read_more(stream, bytes + total, size - total);
        stream->has_partial_read = false;
        if (count > 0) total += (size_t)count;
        if (count <= 0 || !stream->reads_fully) break;
    }
    return total ? (ssize_t)total : count;
}

String *stream_read_string(Stream *stream, size_t size) {
    if (size <= stream_buffered(stream)) return string_new(take(stream, size), size);
    String *text = string_allocate(size);
    ssize_t count = stream_read(stream, text->bytes, size);
    if (count >= 0 && (size_t)count >= size / 2) return string_resize(text, (size_t)count);
    String *fitted = count < 0 ? NULL : string_new(text->bytes, (size_t)count);
    string_release(text);
    return fitted;
}

static size_t expected_rest(Stream *stream) {
    FileStatus status;
    if (!stream_stat(stream, &status) || stream->position < 0 || status.size <= stream->position) return 0;
    return (size_t)(status.size - stream->position);
}

String *stream_read_all(Stream *stream, size_t limit) {
    bool is_short = limit < (size_t)4 * DEFAULT_CHUNK_SIZE;
    size_t room = is_short ? limit : smaller(limit, expected_rest(stream) + DEFAULT_CHUNK_SIZE);
    Buffer text = {0};
    while (text.length < limit && !(is_short && stream_is_at_end(stream))) {
        if (room - text.length < DEFAULT_CHUNK_SIZE / 4) room = smaller(limit, room + DEFAULT_CHUNK_SIZE + room / 8);
        ssize_t count = stream_read(stream, buffer_reserve(&text, room - text.length), room - text.length);
        if (count <= 0) break;
        text.length += (size_t)count;
    }
    return buffer_finish(&text);
}

String *stream_read_source(Stream *stream) {
    size_t size = stream->read_filters ? 0 : expected_rest(stream);
    Buffer text = {0};
    ssize_t count;
    do {
        size_t wanted = size ? size - text.length : DEFAULT_CHUNK_SIZE;
        count = stream_read(stream, buffer_reserve(&text, wanted), wanted);
    } while (count > 0 && (text.length += (size_t)count) != size);
    if (count >= 0) return buffer_finish(&text);
    buffer_discard(&text);
    return NULL;
}

const char *stream_find_line_end(Stream *stream, const char *text, size_t length) {
    if (UNLIKELY(stream->line_ending == ENDING_UNDETECTED)) {
        const char *carriage = memchr(text, '\r', length), *newline = memchr(text, '\n', length);
        if (carriage && (!newline || newline > carriage + 1))
            stream->line_ending = ENDING_RETURN;
        else if (newline)
            stream->line_ending = ENDING_NEWLINE;
    }
    return memchr(text, stream->line_ending == ENDING_RETURN ? '\r' : '\n', length);
}

String *stream_read_line(Stream *stream, size_t limit) {
    Buffer line = {0};
    for (;;) {
        bool needs_more = !stream_buffered(stream) && !stream->is_at_end;
        // Part of a line is not given out if a filter has rejected the rest.
        if (needs_more && !fill(stream, smaller(limit - line.length, stream->chunk_size)) && stream->read_filters)
            line.length = 0;
        size_t size = stream_buffered(stream);
        if (!size) break;
        const char *start = buffered_bytes(stream), *end = stream_find_line_end(stream, start, size);
        size = smaller(end ? (size_t)(end + 1 - start) : size, limit - line.length);
        take(stream, size);
        if (end && size && !line.length) return string_new(start, size);
        buffer_add(&line, start, size);
        if (end || line.length == limit) break;
    }
    if (line.length) return buffer_finish(&line);
    buffer_discard(&line);
    return NULL;
}

// The first `searched` bytes are known not to hold all of it.
static const char *find_delimiter(Stream *stream, size_t limit, size_t searched, const String *delimiter) {
    if (!delimiter->length) return NULL;
    const char *start = buffered_bytes(stream), *end = start + smaller(stream_buffered(stream), limit);
    size_t skipped = searched >= delimiter->length ? searched - delimiter->length + 1 : 0;
    return bytes_find(start + skipped, end, delimiter->bytes, delimiter->length);
}

String *stream_read_record(Stream *stream, size_t limit, const String *delimiter) {
    const char *found = find_delimiter(stream, limit, 0, delimiter);
    for (size_t before; !found && (before = stream_buffered(stream)) < limit;) {
        if (!fill(stream, before + smaller(limit - before, stream->chunk_size)) && stream->read_filters) return NULL;
        if (stream_buffered(stream) <= before) break;
        found = find_delimiter(stream, limit, before, delimiter);
    }
    size_t size = found ? (size_t)(found - buffered_bytes(stream)) : smaller(stream_buffered(stream), limit);
    if (!found && size < limit && (!stream->is_at_end || !size)) return NULL;
    return string_new(take(stream, size + (found ? delimiter->length : 0)), size);
}

bool stream_is_at_end(Stream *stream) {
    if (stream_buffered(stream)) return false;
    if (!stream->is_at_end && stream_set_option(stream, OPTION_IS_ALIVE, 0, 0) == OPTION_FAILED)
        stream->is_at_end = true;
    return stream->is_at_end;
}

String *stream_read_entry(Stream *stream) {
    stream->protection++;
    String *name = stream->kind->read_entry(stream);
    stream->protection--;
    return name;
}
