#include "rt/ext/phar/store.h"

#include "rt/ext/bz2/codec.h"
#include "rt/ext/zlib/codec.h"
#include "rt/platform/events.h"

static void close_stores(void *first) {
    for (Store *store = *(Store **)first; store; store = store->next) {
        stream_close(store->stream);
        store->stream = NULL;
    }
}

static StateKey stores_key = {.size = sizeof(Store *), .finish = close_stores};

Store *store_new(Stream *stream, int64_t size) {
    if (!stream) return NULL;
    Store **first = request_state(&stores_key), *store = heap_allocate(sizeof(Store));
    *store = (Store){1, stream_enclose(stream), size, .next = *first, .place = first};
    if (store->next) store->next->place = &store->next;
    return *first = store;
}

Store *store_scratch(void) { return store_new(stream_temporary("w+", DEFAULT_MEMORY_LIMIT), 0); }

void store_release(Store *store) {
    if (!store || --store->holders) return;
    *store->place = store->next;
    if (store->next) store->next->place = store->place;
    stream_close(store->stream);
    heap_free(store);
}

static bool move_to(Store *store, int64_t offset) {
    return store->stream && (store->stream->position == offset || stream_seek(store->stream, offset, SEEK_SET));
}

void store_add(Store *store, const void *bytes, size_t length) {
    if (!store->has_failed && move_to(store, store->size) &&
        stream_write(store->stream, bytes, length) == (ssize_t)length)
        store->size += (int64_t)length;
    else
        store->has_failed = true;
}

void store_add_extent(Store *store, Extent extent) {
    Piece piece = PIECES_OF(extent);
    while (piece_step(&piece)) store_add(store, piece.bytes, piece.length);
    store->has_failed |= piece.rest.size > 0;
}

void store_add_number(Store *store, uint64_t number, size_t size) {
    uint8_t bytes[sizeof number];
    store_little(bytes, number, size);
    store_add(store, bytes, size);
}

// Extents.

void extent_assign(Extent *place, Extent extent) {
    if (extent.store) extent.store->holders++;
    store_release(place->store);
    *place = extent;
}

// A file is read by offset, since tools that run from a phar fork workers, which all go on including from it.
static ssize_t read_at(Store *store, int64_t offset, void *bytes, size_t size) {
    int descriptor =
        store->stream && !store->is_shipped ? stream_descriptor(store->stream, DESCRIPTOR_FOR_SELECT, true) : -1;
    if (descriptor >= 0) return platform_read_at(descriptor, bytes, size, (uint64_t)offset);
    return move_to(store, offset) ? stream_read(store->stream, bytes, size) : -1;
}

bool extent_read(Extent extent, int64_t offset, void *bytes, size_t size) {
    if (!extent_has(extent, offset, (int64_t)size)) return false;
    for (size_t done = 0; done < size;) {
        ssize_t count =
            read_at(extent.store, extent.offset + offset + (int64_t)done, (char *)bytes + done, size - done);
        if (count <= 0) return false;
        done += (size_t)count;
    }
    return true;
}

String *extent_text(Extent extent, int64_t offset, int64_t size) {
    if (!extent_has(extent, offset, size)) return NULL;
    String *text = string_allocate((size_t)size);
    if (extent_read(extent, offset, text->bytes, text->length)) return text;
    string_release(text);
    return NULL;
}

bool piece_step(Piece *piece) {
    int64_t length = piece->rest.size < PIECE_SIZE ? piece->rest.size : PIECE_SIZE;
    piece->length = (size_t)length;
    if (!length || !extent_read(piece->rest, 0, piece->bytes, piece->length)) return false;
    piece->rest = extent_part(piece->rest, length, piece->rest.size - length);
    return true;
}

uint32_t extent_crc(Extent extent) {
    uLong crc = 0;
    for (Piece piece = PIECES_OF(extent); piece_step(&piece);)
        crc = crc32(crc, (const Bytef *)piece.bytes, (uInt)piece.length);
    return (uint32_t)crc;
}

// Compression.

typedef enum Progress { PROGRESS_FAILED, PROGRESS_NEEDS_INPUT, PROGRESS_PAUSED, PROGRESS_ENDED } Progress;

typedef struct Converter {
    Compression compression;
    bool compresses;
    int window;
    Codec zlib;
    Bz2Codec bz2;
} Converter;

static void start(Converter *converter) {
    CodecSettings settings = {Z_DEFAULT_COMPRESSION, converter->window, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY};
    if (converter->compression == COMPRESSION_GZIP && converter->compresses)
        zlib_codec_start_deflating(&converter->zlib, settings);
    else if (converter->compression == COMPRESSION_GZIP)
        zlib_codec_start_inflating(&converter->zlib, converter->window);
    else if (converter->compresses)
        bz2_start_compressing(&converter->bz2, BZ2_USUAL_BLOCK, 0);
    else
        bz2_start_decompressing(&converter->bz2, false);
}

static Progress step(Converter *converter, const char **rest, const char *end, bool is_last, Buffer *output) {
    enum { ENOUGH = 1 << 20 };
    if (converter->compression == COMPRESSION_GZIP) {
        int flush = is_last && converter->compresses ? Z_FINISH : Z_NO_FLUSH;
        int status = zlib_codec_run(&converter->zlib, rest, end, flush, output, SIZE_MAX);
        if (status == Z_STREAM_END) return PROGRESS_ENDED;
        return status == Z_OK || status == Z_BUF_ERROR ? PROGRESS_NEEDS_INPUT : PROGRESS_FAILED;
    }
    int status = bz2_run(&converter->bz2, rest, end, is_last ? BZ_FINISH : BZ_RUN, output, ENOUGH);
    if (status == BZ_STREAM_END) return PROGRESS_ENDED;
    return status < BZ_OK ? PROGRESS_FAILED : output->length >= ENOUGH ? PROGRESS_PAUSED : PROGRESS_NEEDS_INPUT;
}

static bool convert(Store *store, Extent extent, Converter *converter, int64_t limit) {
    int64_t first = store->size;
    Buffer output = {0};
    Piece piece = PIECES_OF(extent);
    Progress progress = PROGRESS_NEEDS_INPUT;
    start(converter);
    for (bool is_last = false; progress == PROGRESS_NEEDS_INPUT && !is_last;) {
        is_last = !piece_step(&piece);
        const char *rest = piece.bytes, *end = is_last ? rest : rest + piece.length;
        do {
            output.length = 0;
            progress = step(converter, &rest, end, is_last, &output);
            if (output.length) store_add(store, output.storage->bytes, output.length);
            if (store->has_failed || store->size - first > limit) progress = PROGRESS_FAILED;
        } while (progress == PROGRESS_PAUSED);
    }
    zlib_codec_end(&converter->zlib);
    bz2_end(&converter->bz2);
    buffer_discard(&output);
    return progress == PROGRESS_ENDED && !(converter->compresses && piece.rest.size);
}

static int window_for(bool is_whole_file) { return is_whole_file ? MAX_WBITS + WINDOW_OF_GZIP : -MAX_WBITS; }

void store_add_compressed(Store *store, Extent extent, Compression compression, bool is_whole_file) {
    if (!compression)
        store_add_extent(store, extent);
    else if (!convert(store, extent, &(Converter){compression, true, .window = window_for(is_whole_file)}, INT64_MAX))
        store->has_failed = true;
}

bool store_add_decompressed(Store *store, Extent extent, Compression compression, bool is_whole_file, int64_t limit) {
    return convert(store, extent, &(Converter){compression, false, .window = window_for(is_whole_file)}, limit);
}
