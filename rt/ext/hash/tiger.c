// rt/ext/hash/tiger.c: Tiger (Anderson and Biham, 1996), with any number of passes.
#include "rt/ext/hash/blocks.h"

enum { WORD_COUNT = TIGER_BLOCK_SIZE / sizeof(uint64_t) };

INLINE void schedule_key(uint64_t x[WORD_COUNT]) {
    x[0] -= x[7] ^ 0xA5A5A5A5A5A5A5A5;
    x[1] ^= x[0];
    x[2] += x[1];
    x[3] -= x[2] ^ ~x[1] << 19;
    x[4] ^= x[3];
    x[5] += x[4];
    x[6] -= x[5] ^ ~x[4] >> 23;
    x[7] ^= x[6];
    x[0] += x[7];
    x[1] -= x[0] ^ ~x[7] << 19;
    x[2] ^= x[1];
    x[3] += x[2];
    x[4] -= x[3] ^ ~x[2] >> 23;
    x[5] ^= x[4];
    x[6] += x[5];
    x[7] -= x[6] ^ 0x0123456789ABCDEF;
}

INLINE uint64_t substitute(int box, uint64_t word, int byte) { return tiger_boxes[box][(uint8_t)(word >> 8 * byte)]; }

static void mix(Digest *digest, const uint8_t *block) {
    uint64_t *state = block_state(digest)->wide, a = state[0], b = state[1], c = state[2], words[WORD_COUNT];
    for (size_t i = 0; i < WORD_COUNT; i++) words[i] = load_little_64(block + i * sizeof *words);
    for (int pass = 0; pass < *(const int *)digest->algorithm->detail; pass++) {
        if (pass) schedule_key(words);
#pragma clang loop unroll(full)
        for (size_t i = 0; i < WORD_COUNT; i++) {
            c ^= words[i];
            uint64_t last = a - (substitute(0, c, 0) ^ substitute(1, c, 2) ^ substitute(2, c, 4) ^ substitute(3, c, 6));
            a = b + (substitute(3, c, 1) ^ substitute(2, c, 3) ^ substitute(1, c, 5) ^ substitute(0, c, 7));
            a *= pass == 0 ? 5 : pass == 1 ? 7 : 9;
            b = c;
            c = last;
        }
    }
    state[0] ^= a;
    state[1] = b - state[1];
    state[2] += c;
}

static void start(Digest *digest, UNUSED const Array *options) {
    *block_state(digest) = (BlockState){.wide = {0x0123456789ABCDEF, 0xFEDCBA9876543210, 0xF096A5B4C3B2E187}};
}

static void add(Digest *digest, const uint8_t *bytes, size_t length) {
    blocks_add(digest, bytes, length, TIGER_BLOCK_SIZE, mix);
}

static void finish(Digest *digest, uint8_t *result) {
    const BlockState *state = block_state(digest);
    blocks_pad(digest, &(uint64_t){htole64(state->length * 8)}, sizeof(uint64_t));
    for (size_t i = 0; i < digest->algorithm->size; i++) result[i] = (uint8_t)(state->wide[i / 8] >> i % 8 * 8);
}

const DigestMethods tiger_methods = {start, add, finish};
