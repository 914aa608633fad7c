// rt/ext/bz2/codec.h: one compression or decompression in progress. Its memory comes from the request's heap.
#pragma once

#include <bzlib.h>

#include "rt/ext/standard/stream/filter.h"
#include "rt/ext/standard/stream/wrapper.h"

typedef struct Bz2Codec {
    bz_stream stream;
    bool decompresses;
} Bz2Codec;

enum { BZ2_USUAL_BLOCK = 4, BZ2_LARGEST_BLOCK = 9 };

// These give a BZ_ status. A codec that has started must not move.
int bz2_start_compressing(Bz2Codec *codec, int block_size, int work_factor);
int bz2_start_decompressing(Bz2Codec *codec, bool saves_memory);
// Takes as much of the input as it can; `rest` is then what is left of it. It pauses once the output has `enough`
// bytes. Only compression heeds the action.
int bz2_run(Bz2Codec *codec, const char **rest, const char *end, int action, Buffer *output, size_t enough);
// A zeroed or ended codec is allowed.
void bz2_end(Bz2Codec *codec);

extern const Wrapper bz2_wrapper;
FilterFactory bz2_filter_create;
