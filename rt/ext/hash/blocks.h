// rt/ext/hash/blocks.h: the algorithms that are written here, because no library has them in the form that PHP needs:
// Tiger with four passes, HAVAL, and MurmurHash3 over a stream. Each mixes whole blocks into a few words.
#pragma once

#include "rt/ext/hash/digest.h"

enum { TIGER_BLOCK_SIZE = 64, HAVAL_BLOCK_SIZE = 128 };

typedef struct BlockState {
    union {
        uint32_t narrow[8];
        uint64_t wide[4];
    };
    uint64_t length;                    // of all the input so far
    uint8_t pending[HAVAL_BLOCK_SIZE];  // its part after the last whole block
} BlockState;

INLINE BlockState *block_state(const Digest *digest) { return digest_state(digest); }

typedef void BlockMixer(Digest *digest, const uint8_t *block);

INLINE void blocks_add(Digest *digest, const uint8_t *bytes, size_t length, size_t size, BlockMixer *mix) {
    BlockState *state = block_state(digest);
    size_t held = state->length % size, missing = size - held;
    state->length += length;
    if (held && length >= missing) {
        memcpy(state->pending + held, bytes, missing);
        mix(digest, state->pending);
        bytes += missing, length -= missing, held = 0;
    }
    for (; length >= size; bytes += size, length -= size) mix(digest, bytes);
    memcpy(state->pending + held, bytes, length);
}

// Adds a one, zeros, and a trailer that ends a block.
INLINE void blocks_pad(Digest *digest, const void *trailer, size_t length) {
    size_t size = digest->algorithm->block_size;
    digest_add(digest, (const uint8_t[HAVAL_BLOCK_SIZE]){1}, size - (block_state(digest)->length + length) % size);
    digest_add(digest, trailer, length);
}

// The detail of an algorithm of the first two kinds is an int, its number of passes.
extern const DigestMethods tiger_methods, haval_methods, murmur3a_methods, murmur3c_methods, murmur3f_methods;

// The build computes these.
extern const uint64_t tiger_boxes[4][256];
extern const uint32_t words_of_pi[];
