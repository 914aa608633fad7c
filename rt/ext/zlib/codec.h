// rt/ext/zlib/codec.h: one compression or decompression in progress. Its memory comes from the request's heap.
#pragma once

#define ZLIB_CONST
#include <zlib.h>

#include "rt/ext/api.h"
#include "zlib_stubs.h"

typedef struct Codec {
    z_stream stream;
    bool inflates;
} Codec;

// `window` is zlib's windowBits, which also chooses the format.
typedef struct CodecSettings {
    int level, window, memory, strategy;
} CodecSettings;

enum { WINDOW_OF_GZIP = 16, WINDOW_OF_EITHER = 32, SMALLEST_WINDOW = 8 };

// These give a Z_ status. A codec that has started must not move.
int zlib_codec_start_deflating(Codec *codec, CodecSettings settings);
int zlib_codec_start_inflating(Codec *codec, int window);
// Takes as much of the input as it can; `rest` is then what is left of it. Z_MEM_ERROR if the output would pass
// `limit`.
int zlib_codec_run(Codec *codec, const char **rest, const char *end, int flush, Buffer *output, size_t limit);
// A zeroed codec is allowed.
void zlib_codec_end(Codec *codec);

bool zlib_is_encoding(int64_t encoding);
// The same for argument `position` (from 1), with PHP's ValueError.
bool zlib_encoding_argument(int64_t encoding, uint32_t position);
