// rt/ext/hash/murmur.c: MurmurHash3 (Appleby, 2011) in its three forms: a is x86_32, c is x86_128 and f is x64_128.
//
// A block is as long as the digest. The last, partial one is padded with zeros, and only scrambled into the state.
#include "rt/ext/hash/blocks.h"

#define rotate_32 __builtin_rotateleft32
#define rotate_64 __builtin_rotateleft64
enum { WIDE_BLOCK_SIZE = 16 };

static uint32_t avalanche_32(uint32_t word) {
    word = (word ^ word >> 16) * 0x85EBCA6B;
    word = (word ^ word >> 13) * 0xC2B2AE35;
    return word ^ word >> 16;
}

static uint64_t avalanche_64(uint64_t word) {
    word = (word ^ word >> 33) * 0xFF51AFD7ED558CCD;
    word = (word ^ word >> 33) * 0xC4CEB9FE1A85EC53;
    return word ^ word >> 33;
}

static const uint8_t *last_block(const Digest *digest) {
    BlockState *state = block_state(digest);
    size_t size = digest->algorithm->size, held = state->length % size;
    memset(state->pending + held, 0, size - held);
    return state->pending;
}

static void start_narrow(Digest *digest, const Array *options) {
    uint32_t seed = (uint32_t)digest_seed(options);
    *block_state(digest) = (BlockState){.narrow = {seed, seed, seed, seed}};
}

INLINE uint32_t scramble_a(const uint8_t *block) {
    return rotate_32(load_little_32(block) * 0xCC9E2D51, 15) * 0x1B873593;
}

INLINE void mix_a(Digest *digest, const uint8_t *block) {
    uint32_t *word = block_state(digest)->narrow;
    *word = rotate_32(*word ^ scramble_a(block), 13) * 5 + 0xE6546B64;
}

static void add_a(Digest *digest, const uint8_t *bytes, size_t length) {
    blocks_add(digest, bytes, length, sizeof(uint32_t), mix_a);
}

static void finish_a(Digest *digest, uint8_t *result) {
    const BlockState *state = block_state(digest);
    uint32_t word = state->narrow[0] ^ scramble_a(last_block(digest)) ^ (uint32_t)state->length;
    store_big(result, avalanche_32(word), sizeof word);
}

INLINE uint32_t scramble_c(const uint8_t *block, size_t lane) {
    static const uint32_t factors[] = {0x239B961B, 0xAB0E9789, 0x38B34AE5, 0xA1E38B93};
    return rotate_32(load_little_32(block + 4 * lane) * factors[lane], 15 + lane) * factors[(lane + 1) % 4];
}

INLINE void mix_c(Digest *digest, const uint8_t *block) {
    static const uint32_t terms[] = {0x561CCD1B, 0x0BCAA747, 0x96CD1C35, 0x32AC3B17};
    uint32_t *words = block_state(digest)->narrow;
    for (size_t i = 0; i < 4; i++)
        words[i] = (rotate_32(words[i] ^ scramble_c(block, i), 19 - 2 * i) + words[(i + 1) % 4]) * 5 + terms[i];
}

static void add_c(Digest *digest, const uint8_t *bytes, size_t length) {
    blocks_add(digest, bytes, length, WIDE_BLOCK_SIZE, mix_c);
}

static void blend_c(uint32_t *words) {
    words[0] += words[1] + words[2] + words[3];
    for (size_t i = 1; i < 4; i++) words[i] += words[0];
}

static void finish_c(Digest *digest, uint8_t *result) {
    uint32_t *words = block_state(digest)->narrow;
    const uint8_t *block = last_block(digest);
    for (size_t i = 0; i < 4; i++) words[i] ^= scramble_c(block, i) ^ (uint32_t)block_state(digest)->length;
    blend_c(words);
    for (size_t i = 0; i < 4; i++) words[i] = avalanche_32(words[i]);
    blend_c(words);
    for (size_t i = 0; i < 4; i++) store_big(result + i * sizeof *words, words[i], sizeof *words);
}

static void start_f(Digest *digest, const Array *options) {
    uint64_t seed = digest_seed(options);
    *block_state(digest) = (BlockState){.wide = {seed, seed}};
}

INLINE uint64_t scramble_f(const uint8_t *block, size_t lane) {
    static const uint64_t factors[] = {0x87C37B91114253D5, 0x4CF5AD432745937F};
    return rotate_64(load_little_64(block + 8 * lane) * factors[lane], 31 + 2 * lane) * factors[1 - lane];
}

INLINE void mix_f(Digest *digest, const uint8_t *block) {
    uint64_t *words = block_state(digest)->wide;
    words[0] = (rotate_64(words[0] ^ scramble_f(block, 0), 27) + words[1]) * 5 + 0x52DCE729;
    words[1] = (rotate_64(words[1] ^ scramble_f(block, 1), 31) + words[0]) * 5 + 0x38495AB5;
}

static void add_f(Digest *digest, const uint8_t *bytes, size_t length) {
    blocks_add(digest, bytes, length, WIDE_BLOCK_SIZE, mix_f);
}

static void blend_f(uint64_t *words) {
    words[0] += words[1];
    words[1] += words[0];
}

static void finish_f(Digest *digest, uint8_t *result) {
    uint64_t *words = block_state(digest)->wide;
    const uint8_t *block = last_block(digest);
    for (size_t i = 0; i < 2; i++) words[i] ^= scramble_f(block, i) ^ block_state(digest)->length;
    blend_f(words);
    for (size_t i = 0; i < 2; i++) words[i] = avalanche_64(words[i]);
    blend_f(words);
    for (size_t i = 0; i < 2; i++) store_big(result + i * sizeof *words, words[i], sizeof *words);
}

const DigestMethods murmur3a_methods = {start_narrow, add_a, finish_a};
const DigestMethods murmur3c_methods = {start_narrow, add_c, finish_c};
const DigestMethods murmur3f_methods = {start_f, add_f, finish_f};
