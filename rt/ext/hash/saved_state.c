#include "rt/ext/hash/saved_state.h"

#include <nettle/gosthash94.h>
#include <nettle/md2.h>
#include <nettle/md4.h>
#include <nettle/md5.h>
#include <nettle/ripemd160.h>
#include <nettle/sha1.h>
#include <nettle/sha2.h>
#include <nettle/sha3.h>
#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

#include "rt/ext/hash/blocks.h"
#include "rt/ext/hash/passage.h"
#include "rt/ext/hash/snefru.h"

enum { USUAL_VERSION = 2, SHA3_VERSION = 100 };

// Nettle counts whole blocks.
#define NETTLE_LENGTH(own, count) ((own)->count * sizeof(own)->block + (own)->index)
#define NETTLE_SET_LENGTH(own, count, length) \
    ((own)->count = (length) / sizeof(own)->block, (own)->index = (length) % sizeof(own)->block)

#define DEFINE_NETTLE_LAYOUT(kind)                                                                        \
    static void pass_##kind(Passage *passage, Digest *digest) {                                           \
        struct kind##_ctx *own = digest_state(digest);                                                    \
        pass_words(passage, own->state, LENGTH_OF(own->state));                                           \
        uint64_t length = pass_ending(passage, NETTLE_LENGTH(own, count), own->block, sizeof own->block); \
        NETTLE_SET_LENGTH(own, count, length);                                                            \
    }
DEFINE_NETTLE_LAYOUT(md4)
DEFINE_NETTLE_LAYOUT(sha1)
DEFINE_NETTLE_LAYOUT(sha256)
DEFINE_NETTLE_LAYOUT(ripemd160)

static void pass_md2(Passage *passage, Digest *digest) {
    struct md2_ctx *own = digest_state(digest);
    pass_bytes(passage, own->X, sizeof own->X, sizeof own->X);
    pass_bytes(passage, own->C, sizeof own->C, sizeof own->C);
    pass_bytes(passage, own->block, sizeof own->block, own->index);
    own->index = pass_fill(passage, own->index, 1, sizeof own->block);
}

// The length comes first, in bytes, of which the low word has only as many as have their bits counted in 32.
static void pass_md5(Passage *passage, Digest *digest) {
    enum { LOW_BITS = 29, SCRATCH_WORDS = 16 };
    struct md5_ctx *own = digest_state(digest);
    uint64_t length = NETTLE_LENGTH(own, count), low = pass_word(passage, length % (1 << LOW_BITS));
    length = (uint64_t)pass_word(passage, (uint32_t)(length >> LOW_BITS)) << LOW_BITS | low;
    NETTLE_SET_LENGTH(own, count, length);
    pass_words(passage, own->state, LENGTH_OF(own->state));
    pass_bytes(passage, own->block, sizeof own->block, own->index);
    pass_words(passage, (uint32_t[SCRATCH_WORDS]){0}, SCRATCH_WORDS);
}

static void pass_sha512(Passage *passage, Digest *digest) {
    struct sha512_ctx *own = digest_state(digest);
    pass_longs(passage, own->state, LENGTH_OF(own->state));
    uint64_t length = pass_long(passage, NETTLE_LENGTH(own, count_low) * 8) / 8;
    NETTLE_SET_LENGTH(own, count_low, length);
    pass_long(passage, 0);
    pass_bytes(passage, own->block, sizeof own->block, own->index);
}

// The unfinished block is added to the lanes already, and six of those are complemented. Nettle's structures differ
// only in the size of the block at their end.
static void pass_sha3(Passage *passage, Digest *digest) {
    const uint32_t complemented = 1 << 1 | 1 << 2 | 1 << 8 | 1 << 12 | 1 << 17 | 1 << 20;
    struct sha3_224_ctx *own = digest_state(digest);
    uint64_t lanes[SHA3_STATE_LENGTH];
    for (size_t i = 0; i < SHA3_STATE_LENGTH; i++)
        lanes[i] = htole64(own->state.a[i] ^ -(uint64_t)(complemented >> i & 1));
    for (size_t i = 0; i < own->index; i++) ((uint8_t *)lanes)[i] ^= own->block[i];
    pass_bytes(passage, (uint8_t *)lanes, sizeof lanes, sizeof lanes);
    for (size_t i = 0; i < SHA3_STATE_LENGTH; i++)
        own->state.a[i] = le64toh(lanes[i]) ^ -(uint64_t)(complemented >> i & 1);
    memset(own->block, 0, sizeof own->block);
    own->index = pass_fill(passage, own->index, sizeof(int), digest->algorithm->block_size);
}

static void pass_gost(Passage *passage, Digest *digest) {
    struct gosthash94_ctx *own = digest_state(digest);
    pass_words(passage, own->hash, LENGTH_OF(own->hash));
    pass_words(passage, own->sum, LENGTH_OF(own->sum));
    own->count = pass_long(passage, NETTLE_LENGTH(own, count) * 8) / 8 / sizeof own->block;
    own->index = pass_fill(passage, own->index, 1, sizeof own->block);
    pass_bytes(passage, own->block, sizeof own->block, own->index);
}

static void pass_snefru(Passage *passage, Digest *digest) {
    Snefru *own = digest_state(digest);
    size_t block_size = digest->algorithm->block_size;
    pass_words(passage, own->state, LENGTH_OF(own->state));
    pass_words(passage, (uint32_t[LENGTH_OF(own->state)]){0}, LENGTH_OF(own->state));
    own->length = __builtin_rotateleft64(pass_long(passage, __builtin_rotateleft64(own->length * 8, 32)), 32) / 8;
    own->pending = pass_fill(passage, own->pending, 1, block_size);
    pass_bytes(passage, own->block, block_size, own->pending);
    own->length += own->pending - own->length % block_size;
}

static void pass_tiger(Passage *passage, Digest *digest) {
    BlockState *own = block_state(digest);
    uint32_t fill = own->length % TIGER_BLOCK_SIZE;
    pass_longs(passage, own->wide, 3);
    own->length = pass_long(passage, (own->length - fill) * 8) / 8;
    pass_bytes(passage, own->pending, TIGER_BLOCK_SIZE, fill);
    own->length += pass_fill(passage, fill, sizeof fill, TIGER_BLOCK_SIZE);
}

static void pass_haval(Passage *passage, Digest *digest) {
    BlockState *own = block_state(digest);
    pass_words(passage, own->narrow, LENGTH_OF(own->narrow));
    own->length = pass_ending(passage, own->length, own->pending, HAVAL_BLOCK_SIZE);
}

// The unfinished block is words too. The bytes of a partial word are at its high end, and the lowest byte of the last
// word, which is thus free, counts them all.
static void pass_murmur(Passage *passage, Digest *digest) {
    BlockState *own = block_state(digest);
    bool is_wide = digest->algorithm->methods == &murmur3f_methods;
    size_t size = digest->algorithm->size, word_size = is_wide ? sizeof(uint64_t) : sizeof(uint32_t);
    if (is_wide)
        pass_longs(passage, own->wide, size / word_size);
    else
        pass_words(passage, own->narrow, size / word_size);
    uint8_t carried[2 * sizeof(uint64_t)] = {0};
    size_t fill = own->length % size, partial = fill % word_size;
    memcpy(carried, own->pending, fill - partial);
    memcpy(carried + fill - 2 * partial + word_size, own->pending + fill - partial, partial);
    carried[size - word_size] = (uint8_t)fill;
    for (uint8_t *word = carried; word < carried + size; word += sizeof(uint32_t))
        memcpy(word, &(uint32_t){htole32(pass_word(passage, load_little_32(word)))}, sizeof(uint32_t));
    own->length = pass_word(passage, (uint32_t)own->length);
    fill = own->length % size, partial = fill % word_size;
    memcpy(own->pending, carried, fill - partial);
    memcpy(own->pending + fill - partial, carried + fill - 2 * partial + word_size, partial);
}

static void pass_xxh32(Passage *passage, Digest *digest) {
    XXH32_state_t *own = digest_state(digest);
    pass_words(passage, digest_state(digest), sizeof *own / sizeof(uint32_t));
    if (own->memsize >= sizeof own->mem32) passage_refuse(passage, BAD_STATE);
}

static void pass_xxh64(Passage *passage, Digest *digest) {
    XXH64_state_t *own = digest_state(digest);
    pass_longs(passage, own, offsetof(XXH64_state_t, memsize) / sizeof(uint64_t));
    own->memsize = pass_fill(passage, own->memsize, sizeof own->memsize, sizeof own->mem64);
    pass_words(passage, (uint32_t[3]){0}, 3);
}

static void pass_checksum(Passage *passage, Digest *digest) {
    uint64_t *sum = digest_state(digest);
    *sum = digest->algorithm->size == sizeof *sum ? pass_long(passage, *sum) : pass_word(passage, (uint32_t)*sum);
}

// PHP has a CRC's register, before the complement at the end.
static void pass_crc(Passage *passage, Digest *digest) {
    uint64_t *sum = digest_state(digest);
    *sum = ~pass_word(passage, ~(uint32_t)*sum);
}

static void pass_bzip2_crc(Passage *passage, Digest *digest) {
    uint64_t *sum = digest_state(digest);
    *sum = __builtin_bitreverse32(~pass_word(passage, ~__builtin_bitreverse32((uint32_t)*sum)));
}

// NULL if there is none.
static Layout *layout_of(const Algorithm *algorithm) {
    static const struct {
        const char *prefix;
        Layout *layout;
    } layouts[] = {
        {"md2", pass_md2},          {"md4", pass_md4},          {"md5", pass_md5},
        {"sha1", pass_sha1},        {"sha2", pass_sha256},      {"sha3-", pass_sha3},
        {"sha", pass_sha512},       {"ripemd128", pass_rmd128}, {"ripemd160", pass_ripemd160},
        {"ripemd256", pass_rmd256}, {"ripemd320", pass_rmd320}, {"whirlpool", pass_whirlpool},
        {"tiger", pass_tiger},      {"snefru", pass_snefru},    {"gost", pass_gost},
        {"adler32", pass_checksum}, {"crc32b", pass_crc},       {"crc32c", pass_crc},
        {"crc32", pass_bzip2_crc},  {"fnv", pass_checksum},     {"joaat", pass_checksum},
        {"murmur", pass_murmur},    {"xxh32", pass_xxh32},      {"xxh64", pass_xxh64},
        {"haval", pass_haval},
    };
    for (size_t i = 0; i < LENGTH_OF(layouts); i++)
        if (!strncmp(algorithm->name, layouts[i].prefix, strlen(layouts[i].prefix))) return layouts[i].layout;
    return NULL;
}

int saved_state_version(const Algorithm *algorithm) {
    Layout *layout = layout_of(algorithm);
    return !layout ? 0 : layout == pass_sha3 ? SHA3_VERSION : USUAL_VERSION;
}

Array *saved_state_write(const Digest *digest) {
    Passage passage = {.fields = array_new(0)};
    Digest copy;
    digest_copy(&copy, digest);
    layout_of(digest->algorithm)(&passage, &copy);
    digest_discard(&copy);
    return passage.fields;
}

int saved_state_read(Digest *digest, Array *fields) {
    Passage passage = {.fields = fields, .is_reading = true};
    layout_of(digest->algorithm)(&passage, digest);
    return passage.error;
}
