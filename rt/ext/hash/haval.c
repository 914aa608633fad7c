// rt/ext/hash/haval.c: HAVAL (Zheng, Pieprzyk and Seberry, 1992), with three to five passes and four to eight words.
#include "rt/ext/hash/blocks.h"

enum { STATE_WORDS = 8, STEP_COUNT = 32, FEWEST_PASSES = 3, MOST_PASSES = 5, VERSION = 1 };

// The order in which each pass after the first reads the block.
static const uint8_t word_orders[MOST_PASSES - 1][STEP_COUNT] = {
    {5,  14, 26, 18, 11, 28, 7,  16, 0,  23, 20, 22, 1, 10, 4,  8,
     30, 3,  21, 9,  17, 24, 29, 6,  19, 12, 15, 13, 2, 25, 31, 27},
    {19, 9,  4, 20, 28, 17, 8,  22, 29, 14, 25, 12, 24, 30, 16, 26,
     31, 15, 7, 3,  1,  0,  18, 27, 13, 6,  21, 10, 23, 11, 5,  2},
    {24, 4,  0,  14, 2, 7,  28, 23, 26, 6,  30, 20, 18, 25, 19, 3,
     22, 11, 31, 21, 8, 27, 12, 9,  1,  29, 5,  15, 17, 10, 16, 13},
    {27, 3, 21, 26, 17, 11, 20, 29, 19, 0,  12, 7,  13, 8, 31, 10,
     5,  9, 14, 30, 18, 6,  28, 24, 2,  23, 16, 22, 4,  1, 25, 15},
};

// By the number of passes and the pass: the words of the state that its function takes as x6 to x0.
static const char permutations[][MOST_PASSES][STATE_WORDS] = {
    {"1035624", "4210536", "6123450"},
    {"2614530", "3520164", "1436025", "6405213"},
    {"3410526", "6210345", "2604315", "1532046", "2506431"},
};

INLINE uint32_t function_of_pass(int pass, const uint32_t *x) {
    switch (pass) {
    case 0: return (x[1] & (x[0] ^ x[4])) ^ (x[2] & x[5]) ^ (x[3] & x[6]) ^ x[0];
    case 1:
        return (x[2] & ((x[1] & ~x[3]) ^ (x[4] & x[5]) ^ x[6] ^ x[0])) ^ (x[4] & (x[1] ^ x[5])) ^ (x[3] & x[5]) ^ x[0];
    case 2: return (x[3] & ((x[1] & x[2]) ^ x[6] ^ x[0])) ^ (x[1] & x[4]) ^ (x[2] & x[5]) ^ x[0];
    case 3:
        return (x[4] & ((x[5] & ~x[2]) ^ (x[3] & ~x[6]) ^ x[1] ^ x[6] ^ x[0])) ^
               (x[3] & ((x[1] & x[2]) ^ x[5] ^ x[6])) ^ (x[2] & x[6]) ^ x[0];
    default: return (x[0] & ((x[1] & x[2] & x[3]) ^ ~x[5])) ^ (x[1] & x[4]) ^ (x[2] & x[5]) ^ (x[3] & x[6]);
    }
}

// The state turns by a word with each step. Unrolling makes every index a constant.
INLINE void run_passes(uint32_t *state, const uint8_t *block, int pass_count) {
#pragma clang loop unroll(full)
    for (int pass = 0; pass < pass_count; pass++) {
        const char *permutation = permutations[pass_count - FEWEST_PASSES][pass];
#pragma clang loop unroll(full)
        for (unsigned step = 0; step < STEP_COUNT; step++) {
            uint32_t x[STATE_WORDS - 1], *last = &state[(STATE_WORDS - 1 - step) % STATE_WORDS];
            for (size_t i = 0; i < LENGTH_OF(x); i++) x[i] = state[(permutation[6 - i] - '0' - step) % STATE_WORDS];
            *last = __builtin_rotateright32(function_of_pass(pass, x), 7) + __builtin_rotateright32(*last, 11) +
                    load_little_32(block + sizeof *state * (pass ? word_orders[pass - 1][step] : step)) +
                    (pass ? words_of_pi[STATE_WORDS + (pass - 1) * STEP_COUNT + step] : 0);
        }
    }
}

static int pass_count_of(const Digest *digest) { return *(const int *)digest->algorithm->detail; }

static void mix(Digest *digest, const uint8_t *block) {
    uint32_t *state = block_state(digest)->narrow, mixed[STATE_WORDS];
    memcpy(mixed, state, sizeof mixed);
    switch (pass_count_of(digest)) {
    case 3: run_passes(mixed, block, 3); break;
    case 4: run_passes(mixed, block, 4); break;
    default: run_passes(mixed, block, 5);
    }
    for (size_t i = 0; i < STATE_WORDS; i++) state[i] += mixed[i];
}

// The words that a shorter digest drops are cut into fields, and each that it keeps gains one field from each.
static void fold(uint32_t *state, size_t kept) {
    static const uint8_t field_starts[][STATE_WORDS] = {
        {0, 8, 16, 24, 32}, {0, 6, 12, 19, 25, 32}, {0, 5, 10, 16, 21, 26, 32}, {0, 4, 9, 13, 18, 22, 27, 32}};
    const uint8_t *starts = field_starts[kept - 4];
    for (size_t i = 0; i < kept; i++) {
        size_t field = kept == STATE_WORDS - 1 ? kept - 1 - i : i;
        uint32_t gathered = 0, shift = 0;
        for (size_t donor = STATE_WORDS - 1; donor >= kept; donor--, field = (field + kept - 1) % kept) {
            shift = starts[field];
            gathered |= state[donor] & (uint32_t)((1ULL << starts[field + 1]) - (1ULL << shift));
        }
        state[i] += __builtin_rotateright32(gathered, shift);
    }
}

static void start(Digest *digest, UNUSED const Array *options) {
    block_state(digest)->length = 0;
    memcpy(block_state(digest)->narrow, words_of_pi, STATE_WORDS * sizeof *words_of_pi);
}

static void add(Digest *digest, const uint8_t *bytes, size_t length) {
    blocks_add(digest, bytes, length, HAVAL_BLOCK_SIZE, mix);
}

static void finish(Digest *digest, uint8_t *result) {
    BlockState *state = block_state(digest);
    size_t size = digest->algorithm->size;
    uint8_t trailer[2 + sizeof(uint64_t)] = {(uint8_t)(pass_count_of(digest) << 3 | VERSION), (uint8_t)(size * 8 >> 2)};
    memcpy(trailer + 2, &(uint64_t){htole64(state->length * 8)}, sizeof(uint64_t));
    blocks_pad(digest, trailer, sizeof trailer);
    if (size < sizeof state->narrow) fold(state->narrow, size / sizeof(uint32_t));
    for (size_t i = 0; i < size; i++) result[i] = (uint8_t)(state->narrow[i / 4] >> i % 4 * 8);
}

const DigestMethods haval_methods = {start, add, finish};
