#include "rt/ext/zlib/codec.h"

#include <limits.h>

enum { SMALLEST_STEP = 4096 };

static void *allocate(UNUSED void *opaque, uInt count, uInt size) {
    return heap_allocate(heap_checked_size(count, size, 0));
}
static void release(UNUSED void *opaque, void *block) { heap_free(block); }

int zlib_codec_start_deflating(Codec *codec, CodecSettings settings) {
    *codec = (Codec){{.zalloc = allocate, .zfree = release}, false};
    return deflateInit2(&codec->stream, settings.level, Z_DEFLATED, settings.window, settings.memory,
                        settings.strategy);
}

int zlib_codec_start_inflating(Codec *codec, int window) {
    *codec = (Codec){{.zalloc = allocate, .zfree = release}, true};
    return inflateInit2(&codec->stream, window);
}

static uInt at_most_uint(size_t size) { return size < UINT_MAX ? (uInt)size : UINT_MAX; }

int zlib_codec_run(Codec *codec, const char **rest, const char *end, int flush, Buffer *output, size_t limit) {
    z_stream *stream = &codec->stream;
    int status;
    do {
        size_t left = (size_t)(end - *rest),
               room = SMALLEST_STEP + output->length / 2 + (codec->inflates ? left : left / 4);
        stream->next_in = (const Bytef *)*rest;
        stream->avail_in = at_most_uint(left);
        stream->avail_out = at_most_uint(room);
        stream->next_out = (Bytef *)buffer_reserve(output, stream->avail_out);
        status = (codec->inflates ? inflate : deflate)(stream, left > UINT_MAX ? Z_NO_FLUSH : flush);
        output->length += at_most_uint(room) - stream->avail_out;
        *rest = (const char *)stream->next_in;
        if (output->length > limit) return Z_MEM_ERROR;
    } while ((status == Z_OK || status == Z_BUF_ERROR) && (!stream->avail_out || (*rest < end && !stream->avail_in)));
    return status;
}

void zlib_codec_end(Codec *codec) { (codec->inflates ? inflateEnd : deflateEnd)(&codec->stream); }

bool zlib_is_encoding(int64_t encoding) {
    return encoding == CONSTANT_ZLIB_ENCODING_RAW || encoding == CONSTANT_ZLIB_ENCODING_GZIP ||
           encoding == CONSTANT_ZLIB_ENCODING_DEFLATE;
}

bool zlib_encoding_argument(int64_t encoding, uint32_t position) {
    if (!zlib_is_encoding(encoding))
        throw_argument_error(CLASS(ValueError), position,
                             "must be one of ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP, or ZLIB_ENCODING_DEFLATE");
    return zlib_is_encoding(encoding);
}
