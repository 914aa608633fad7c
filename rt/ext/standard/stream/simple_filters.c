// rt/ext/standard/stream/simple_filters.c: string.*, consumed and dechunk.
#include <stdio.h>

#include "rt/ext/standard/stream/filter.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

typedef struct LetterFilter {
    Filter filter;
    String *(*change)(String *text);
} LetterFilter;

static bool change_letters(Filter *filter, String *input, Buffer *output, UNUSED FilterFlush flush) {
    String *changed = ((LetterFilter *)filter)->change(input);
    buffer_add_string(output, changed);
    string_release(changed);
    return true;
}

Filter *letter_filter_create(String *name, UNUSED Value parameters) {
    static const FilterKind kind = {.convert = change_letters};
    LetterFilter *letters = filter_allocate(sizeof(LetterFilter), &kind);
    letters->change = string_is(name, "string.rot13")     ? php_str_rot13
                      : string_is(name, "string.toupper") ? string_upper
                                                          : string_lower;
    return &letters->filter;
}

// It leaves the stream just after the bytes that passed through it.
typedef struct ConsumedFilter {
    Filter filter;
    bool has_started;
    int64_t end;
} ConsumedFilter;

static bool count_consumed(Filter *filter, String *input, Buffer *output, FilterFlush flush) {
    ConsumedFilter *counter = (ConsumedFilter *)filter;
    if (!counter->has_started) counter->end = filter->stream->position;
    counter->has_started = true;
    counter->end += (int64_t)input->length;
    buffer_add_string(output, input);
    if (flush == FLUSH_FOR_CLOSE && filter->is_for_reading && !filter->stream->is_at_end)
        stream_seek(filter->stream, counter->end, SEEK_SET);
    return true;
}

Filter *consumed_filter_create(UNUSED String *name, UNUSED Value parameters) {
    static const FilterKind kind = {.convert = count_consumed};
    return filter_allocate(sizeof(ConsumedFilter), &kind);
}

// HTTP's chunked coding. From the first thing that is malformed, the data passes unchanged.
typedef enum ChunkState {
    CHUNK_START,
    CHUNK_SIZE,
    CHUNK_EXTENSION,
    CHUNK_SIZE_END,
    CHUNK_BODY,
    CHUNK_BODY_END,
    CHUNK_TRAILER,
    CHUNK_MALFORMED
} ChunkState;

typedef struct DechunkFilter {
    Filter filter;
    ChunkState state;
    size_t size;
} DechunkFilter;

static const char *dechunk_step(DechunkFilter *chunks, const char *at, const char *end, Buffer *output) {
    switch (chunks->state) {
    case CHUNK_START: chunks->state = byte_is_hex(*at) ? CHUNK_SIZE : CHUNK_MALFORMED; return at;
    case CHUNK_SIZE:
        if (byte_is_hex(*at))
            chunks->size = chunks->size << 4 | (size_t)digit_value(*at++);
        else
            chunks->state = CHUNK_EXTENSION;
        return at;
    case CHUNK_EXTENSION:
        if (*at == '\r' || *at == '\n') chunks->state = CHUNK_SIZE_END;
        return at + (*at != '\n');
    case CHUNK_SIZE_END:
        chunks->state = *at != '\n' ? CHUNK_MALFORMED : chunks->size ? CHUNK_BODY : CHUNK_TRAILER;
        return at + (*at == '\n');
    case CHUNK_BODY:
        if (!chunks->size) {
            chunks->state = CHUNK_BODY_END;
            return at + (*at == '\r');
        }
        if ((size_t)(end - at) > chunks->size) end = at + chunks->size;
        buffer_add_between(output, at, end);
        chunks->size -= (size_t)(end - at);
        return end;
    case CHUNK_BODY_END: chunks->state = *at == '\n' ? CHUNK_START : CHUNK_MALFORMED; return at + (*at == '\n');
    case CHUNK_MALFORMED: buffer_add_between(output, at, end); return end;
    default: return end;
    }
}

static bool dechunk(Filter *filter, String *input, Buffer *output, UNUSED FilterFlush flush) {
    for (const char *at = input->bytes; at < string_end(input);)
        at = dechunk_step((DechunkFilter *)filter, at, string_end(input), output);
    return true;
}

Filter *dechunk_filter_create(UNUSED String *name, UNUSED Value parameters) {
    static const FilterKind kind = {.convert = dechunk};
    return filter_allocate(sizeof(DechunkFilter), &kind);
}
