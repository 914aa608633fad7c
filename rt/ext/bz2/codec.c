#include "rt/ext/bz2/codec.h"

#include <limits.h>

#include "bz2_stubs.h"
#include "rt/core/library/offer.h"

const Offer offers_bz2[] = {{"wrapper", "compress.bzip2", &bz2_wrapper}, {"filter", "bzip2.*", bz2_filter_create}, {0}};

static void *allocate(UNUSED void *opaque, int count, int size) {
    return heap_allocate(heap_checked_size((size_t)count, (size_t)size, 0));
}
static void release(UNUSED void *opaque, void *block) {
    if (block) heap_free(block);
}

int bz2_start_compressing(Bz2Codec *codec, int block_size, int work_factor) {
    *codec = (Bz2Codec){{.bzalloc = allocate, .bzfree = release}, false};
    return BZ2_bzCompressInit(&codec->stream, block_size, 0, work_factor);
}

int bz2_start_decompressing(Bz2Codec *codec, bool saves_memory) {
    *codec = (Bz2Codec){{.bzalloc = allocate, .bzfree = release}, true};
    return BZ2_bzDecompressInit(&codec->stream, 0, saves_memory);
}

int bz2_run(Bz2Codec *codec, const char **rest, const char *end, int action, Buffer *output, size_t enough) {
    enum { STEP = 32 << 10 };
    bz_stream *stream = &codec->stream;
    if (!codec->decompresses && action == BZ_RUN && *rest == end) return BZ_RUN_OK;
    for (;;) {
        size_t left = (size_t)(end - *rest);
        stream->next_in = (char *)*rest;
        stream->avail_in = left < UINT_MAX ? (unsigned)left : UINT_MAX;
        stream->avail_out = STEP;
        stream->next_out = buffer_reserve(output, STEP);
        int status =
            codec->decompresses ? BZ2_bzDecompress(stream) : BZ2_bzCompress(stream, left > UINT_MAX ? BZ_RUN : action);
        output->length += STEP - stream->avail_out;
        *rest = stream->next_in;
        bool has_more = status == BZ_FLUSH_OK || status == BZ_FINISH_OK || (status == BZ_RUN_OK && *rest < end) ||
                        (status == BZ_OK && (*rest < end || !stream->avail_out));
        if (!has_more || output->length >= enough) return status;
    }
}

void bz2_end(Bz2Codec *codec) { (codec->decompresses ? BZ2_bzDecompressEnd : BZ2_bzCompressEnd)(&codec->stream); }

static Value run_whole(Bz2Codec *codec, const String *data) {
    Buffer output = {0};
    int status = bz2_run(codec, &(const char *){data->bytes}, data->bytes + data->length, BZ_FINISH, &output, SIZE_MAX);
    bz2_end(codec);
    if (status >= BZ_OK) return value_string(buffer_finish(&output));
    buffer_discard(&output);
    return value_int(status);
}

Value php_bzcompress(String *data, int64_t block_size, int64_t work_factor) {
    enum { MOST_WORK = 250 };
    if (block_size < 1 || block_size > BZ2_LARGEST_BLOCK)
        throw_argument_error(CLASS(ValueError), 2, "must be between 1 and 9");
    else if (work_factor < 0 || work_factor > MOST_WORK)
        throw_argument_error(CLASS(ValueError), 3, "must be between 0 and 250");
    if (has_thrown()) return VALUE_NULL;
    Bz2Codec codec;
    bz2_start_compressing(&codec, (int)block_size, (int)work_factor);
    return run_whole(&codec, data);
}

Value php_bzdecompress(String *data, bool use_less_memory) {
    Bz2Codec codec;
    bz2_start_decompressing(&codec, use_less_memory);
    return run_whole(&codec, data);
}
