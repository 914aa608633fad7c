// rt/ext/standard/stream/filter.c: chains of filters.
#include "rt/ext/standard/stream/filter.h"

#include "rt/ext/standard/text.h"

void *filter_allocate(size_t size, const FilterKind *kind) {
    Filter *filter = heap_allocate_zeroed(size);
    filter->kind = kind;
    return filter;
}

static Array *brigade_of(OWNED String *data) {
    Array *brigade = array_new(1);
    if (data && data->length)
        array_append(brigade, value_string(data));
    else
        string_release(data);
    return brigade;
}

static bool convert_piece(Filter *filter, String *input, Array *output, FilterFlush flush) {
    Buffer converted = {0};
    bool is_converted = filter->kind->convert(filter, input, &converted, flush);
    if (converted.length) array_append(output, value_string(buffer_finish(&converted)));
    buffer_discard(&converted);
    return is_converted;
}

static FilterStatus convert(Filter *filter, OWNED Array *input, Array *output, int64_t *consumed, FilterFlush flush) {
    bool is_converted = true;
    ARRAY_FOR_EACH(entry, input) {
        if (consumed) *consumed += (int64_t)entry.value.string->length;
        is_converted = is_converted && convert_piece(filter, entry.value.string, output, FLUSH_NOT);
    }
    array_release(input);
    if (!is_converted || (flush && !convert_piece(filter, LITERAL(""), output, flush))) return FILTER_FAILED;
    return array_count(output) || flush ? FILTER_PASSES_ON : FILTER_NEEDS_MORE;
}

static void deliver(Stream *stream, bool is_for_reading, const Array *brigade, FilterStatus *status) {
    ARRAY_FOR_EACH(entry, brigade) {
        const String *piece = entry.value.string;
        if (is_for_reading)
            buffer_add_string(&stream->ahead, piece);
        else if (!stream->kind->write || stream_write_unfiltered(stream, piece->bytes, piece->length) < 0)
            *status = FILTER_FAILED;
    }
}

// Runs `first` with one kind of flush and those after it with another. `consumed` may be NULL.
static FilterStatus run_chain(Filter *first, OWNED String *data, int64_t *consumed, FilterFlush flush,
                              FilterFlush later_flush) {
    Stream *stream = first->stream;
    Array *brigade = brigade_of(data);
    FilterStatus status = FILTER_PASSES_ON;
    stream->protection++;
    for (Filter *filter = first; filter && status == FILTER_PASSES_ON; filter = filter->next) {
        Array *output = array_new(1);
        status = (filter->kind->run ? filter->kind->run : convert)(filter, brigade, output, consumed, flush);
        brigade = output;
        consumed = NULL;
        flush = later_flush;
    }
    if (status == FILTER_PASSES_ON) deliver(stream, first->is_for_reading, brigade, &status);
    stream->protection--;
    array_release(brigade);
    return status;
}

bool filters_read(Stream *stream, String *data, FilterFlush flush) {
    return run_chain(stream->read_filters, data, NULL, flush, flush) != FILTER_FAILED;
}

ssize_t filters_write(Stream *stream, String *data, FilterFlush flush) {
    int64_t consumed = 0;
    return run_chain(stream->write_filters, data, &consumed, flush, flush) == FILTER_FAILED ? -1 : (ssize_t)consumed;
}

bool filter_finish(Filter *filter) {
    return run_chain(filter, NULL, NULL, FLUSH_FOR_CLOSE, FLUSH_NOT) != FILTER_FAILED;
}

static Filter **chain_of(const Filter *filter) {
    return filter->is_for_reading ? &filter->stream->read_filters : &filter->stream->write_filters;
}

static bool filter_buffered(Filter *filter) {
    Stream *stream = filter->stream;
    String *data = string_new(buffer_bytes(&stream->ahead) + stream->consumed, stream_buffered(stream));
    stream_drop_buffered(stream);
    int64_t consumed = 0;
    bool is_accepted = run_chain(filter, string_retain(data), &consumed, FLUSH_NOT, FLUSH_NOT) != FILTER_FAILED;
    if (!is_accepted) {
        buffer_add_string(&stream->ahead, data);
        filter_remove(filter);
        builtin_warning("Filter failed to process pre-buffered data");
    }
    string_release(data);
    return is_accepted;
}

bool filter_attach(Filter *filter, Stream *stream, bool is_for_reading, bool goes_first) {
    filter->stream = stream;
    filter->is_for_reading = is_for_reading;
    Filter **place = chain_of(filter);
    while (*place && !goes_first) place = &(*place)->next;
    filter->next = *place;
    *place = filter;
    return goes_first || !is_for_reading || !stream_buffered(stream) || filter_buffered(filter);
}

void filter_remove(Filter *filter) {
    Filter **place = chain_of(filter);
    while (*place != filter) place = &(*place)->next;
    *place = filter->next;
    if (filter->resource) {
        resource_close(filter->resource);
        counted_release(&filter->resource->header);
    }
    if (filter->kind->destroy) filter->kind->destroy(filter);
    heap_free(filter);
}
