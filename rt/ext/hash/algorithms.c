// rt/ext/hash/algorithms.c: the list of algorithms, the checksums, and adaptors to libraries.
#define XXH_STATIC_LINKING_ONLY
#include <limits.h>
#include <nettle/nettle-meta.h>
#include <tomcrypt.h>
#include <xxhash.h>
#include <zlib.h>

#include "rt/core/memory/lifetime.h"
#include "rt/ext/hash/blocks.h"
#include "rt/ext/hash/snefru.h"

_Static_assert(sizeof(hash_state) <= DIGEST_STATE_SIZE && sizeof(XXH3_state_t) <= DIGEST_STATE_SIZE, "states must fit");

static const struct nettle_hash *nettle_of(const Digest *digest) { return digest->algorithm->detail; }
static void nettle_start(Digest *digest, UNUSED const Array *options) { nettle_of(digest)->init(digest_state(digest)); }
static void nettle_add(Digest *digest, const uint8_t *bytes, size_t length) {
    nettle_of(digest)->update(digest_state(digest), length, bytes);
}
static void nettle_finish(Digest *digest, uint8_t *result) {
    nettle_of(digest)->digest(digest_state(digest), digest->algorithm->size, result);
}
static const DigestMethods nettle = {nettle_start, nettle_add, nettle_finish};

static const struct ltc_hash_descriptor *tomcrypt_of(const Digest *digest) { return digest->algorithm->detail; }
static void tomcrypt_start(Digest *digest, UNUSED const Array *options) {
    tomcrypt_of(digest)->init(digest_state(digest));
}
static void tomcrypt_add(Digest *digest, const uint8_t *bytes, size_t length) {
    tomcrypt_of(digest)->process(digest_state(digest), bytes, length);
}

static void tomcrypt_finish(Digest *digest, uint8_t *result) {
    uint8_t whole[LARGEST_DIGEST];
    tomcrypt_of(digest)->done(digest_state(digest), whole);
    memcpy(result, whole, digest->algorithm->size);
}
static const DigestMethods tomcrypt = {tomcrypt_start, tomcrypt_add, tomcrypt_finish};

// An algorithm whose whole state is one word.
typedef struct Checksum {
    uint64_t initial;
    uint64_t (*add)(uint64_t sum, const uint8_t *bytes, size_t length);
    uint64_t (*finish)(uint64_t sum);  // optional
} Checksum;

static const Checksum *checksum_of(const Digest *digest) { return digest->algorithm->detail; }
static uint64_t *word_of(const Digest *digest) { return digest_state(digest); }
static void checksum_start(Digest *digest, UNUSED const Array *options) {
    *word_of(digest) = checksum_of(digest)->initial;
}
static void checksum_add(Digest *digest, const uint8_t *bytes, size_t length) {
    *word_of(digest) = checksum_of(digest)->add(*word_of(digest), bytes, length);
}

static void checksum_finish(Digest *digest, uint8_t *result) {
    const Checksum *checksum = checksum_of(digest);
    store_big(result, checksum->finish ? checksum->finish(*word_of(digest)) : *word_of(digest),
              digest->algorithm->size);
}
static const DigestMethods checksum = {checksum_start, checksum_add, checksum_finish};

static uint64_t add_adler(uint64_t sum, const uint8_t *bytes, size_t length) { return adler32_z(sum, bytes, length); }
static uint64_t add_crc(uint64_t sum, const uint8_t *bytes, size_t length) { return crc32_z(sum, bytes, length); }

// bzip2's CRC is zlib's with the bits of everything reversed, and PHP prints it from its low byte.
static uint64_t add_bzip2_crc(uint64_t sum, const uint8_t *bytes, size_t length) {
    uint8_t reversed[256];
    for (size_t count; length; length -= count) {
        for (count = 0; count < length && count < sizeof reversed; count++)
            reversed[count] = __builtin_bitreverse8(*bytes++);
        sum = crc32_z(sum, reversed, count);
    }
    return sum;
}
static uint64_t finish_bzip2_crc(uint64_t sum) { return __builtin_bswap32(__builtin_bitreverse32((uint32_t)sum)); }

#ifdef __x86_64__
__attribute__((target("sse4.2"))) static uint32_t add_castagnoli_words(uint32_t crc, const uint8_t *bytes,
                                                                       size_t count) {
    for (uint64_t word; count--; bytes += sizeof word)
        crc = (uint32_t)__builtin_ia32_crc32di(crc, *(uint64_t *)memcpy(&word, bytes, sizeof word));
    return crc;
}
#endif

static uint64_t add_castagnoli_crc(uint64_t sum, const uint8_t *bytes, size_t length) {
    static PER_PROCESS_ZEROED uint32_t table[256];
    for (uint32_t byte = 1; !table[UINT8_MAX]; byte++) {
        uint32_t entry = byte;
        for (int bit = 0; bit < CHAR_BIT; bit++) entry = entry >> 1 ^ (-(entry & 1) & 0x82F63B78U);
        table[byte] = entry;
    }
    uint32_t crc = ~(uint32_t)sum;
#ifdef __x86_64__
    if (__builtin_cpu_supports("sse4.2")) {
        crc = add_castagnoli_words(crc, bytes, length / sizeof(uint64_t));
        bytes += length - length % sizeof(uint64_t);
        length %= sizeof(uint64_t);
    }
#endif
    while (length--) crc = crc >> CHAR_BIT ^ table[(uint8_t)crc ^ *bytes++];
    return ~crc;
}

INLINE uint64_t add_fnv(uint64_t sum, const uint8_t *bytes, size_t length, uint64_t prime, bool mixes_first) {
    for (size_t i = 0; i < length; i++) sum = mixes_first ? (sum ^ bytes[i]) * prime : sum * prime ^ bytes[i];
    return sum;
}

#define FNV_START_32 0x811C9DC5U
#define FNV_PRIME_32 0x01000193U
#define FNV_START_64 0xCBF29CE484222325U
#define FNV_PRIME_64 0x100000001B3U
static uint64_t add_fnv1_32(uint64_t sum, const uint8_t *bytes, size_t length) {
    return add_fnv(sum, bytes, length, FNV_PRIME_32, false);
}
static uint64_t add_fnv1a_32(uint64_t sum, const uint8_t *bytes, size_t length) {
    return add_fnv(sum, bytes, length, FNV_PRIME_32, true);
}
static uint64_t add_fnv1_64(uint64_t sum, const uint8_t *bytes, size_t length) {
    return add_fnv(sum, bytes, length, FNV_PRIME_64, false);
}
static uint64_t add_fnv1a_64(uint64_t sum, const uint8_t *bytes, size_t length) {
    return add_fnv(sum, bytes, length, FNV_PRIME_64, true);
}

static uint64_t add_jenkins(uint64_t sum, const uint8_t *bytes, size_t length) {
    uint32_t word = (uint32_t)sum;
    for (size_t i = 0; i < length; i++) {
        word += bytes[i];
        word += word << 10;
        word ^= word >> 6;
    }
    return word;
}

static uint64_t finish_jenkins(uint64_t sum) {
    uint32_t word = (uint32_t)sum * 9;
    word ^= word >> 11;
    return word + (word << 15);
}

static uint64_t seed_option(const Array *options, const char *complaint) {
    const Value *seed = array_find_c(options, "seed");
    if (seed && value_deref(*seed).tag == TAG_INT) return value_deref(*seed).bits;
    if (seed) builtin_deprecated("Passing a seed of a type other than int is deprecated because it is %s", complaint);
    return 0;
}

uint64_t digest_seed(const Array *options) { return seed_option(options, "the same as setting the seed to 0"); }

static void snefru_start(Digest *digest, UNUSED const Array *options) { rhash_snefru256_init(digest_state(digest)); }
static void snefru_add(Digest *digest, const uint8_t *bytes, size_t length) {
    rhash_snefru_update(digest_state(digest), bytes, length);
}
static void snefru_finish(Digest *digest, uint8_t *result) { rhash_snefru_final(digest_state(digest), result); }
static const DigestMethods snefru = {snefru_start, snefru_add, snefru_finish};

static void xxh32_start(Digest *digest, const Array *options) {
    XXH32_reset(digest_state(digest), (uint32_t)digest_seed(options));
}
static void xxh32_add(Digest *digest, const uint8_t *bytes, size_t length) {
    XXH32_update(digest_state(digest), bytes, length);
}
static void xxh32_finish(Digest *digest, uint8_t *result) { store_big(result, XXH32_digest(digest_state(digest)), 4); }
static const DigestMethods xxh32 = {xxh32_start, xxh32_add, xxh32_finish};

static void xxh64_start(Digest *digest, const Array *options) {
    XXH64_reset(digest_state(digest), digest_seed(options));
}
static void xxh64_add(Digest *digest, const uint8_t *bytes, size_t length) {
    XXH64_update(digest_state(digest), bytes, length);
}
static void xxh64_finish(Digest *digest, uint8_t *result) { store_big(result, XXH64_digest(digest_state(digest)), 8); }
static const DigestMethods xxh64 = {xxh64_start, xxh64_add, xxh64_finish};

static void xxh3_use_secret(Digest *digest, Value option) {
    enum { LONGEST = 256 };
    if (option.tag != TAG_STRING)
        builtin_deprecated(
            "Passing a secret of a type other than string is deprecated because it implicitly converts to "
            "a string, potentially hiding bugs");
    const String *secret = digest->held = value_to_string(option);
    const char *name = digest->algorithm->name;
    if (has_thrown()) return;
    if (secret->length < XXH3_SECRET_SIZE_MIN) {
        throw_error(CLASS(Error), "%s: Secret length must be >= %d bytes, %zu bytes passed", name, XXH3_SECRET_SIZE_MIN,
                    secret->length);
        return;
    }
    if (secret->length > LONGEST) builtin_warning("%s: Secret content exceeding %d bytes discarded", name, LONGEST);
    XXH3_64bits_reset_withSecret(digest_state(digest), secret->bytes,
                                 secret->length < LONGEST ? secret->length : LONGEST);
}

// The 64-bit and 128-bit forms differ only in how they finish.
static void xxh3_start(Digest *digest, const Array *options) {
    const Value *secret = array_find_c(options, "secret");
    XXH3_state_t *state = digest_state(digest);
    XXH3_INITSTATE(state);
    if (secret && array_find_c(options, "seed"))
        throw_error(CLASS(Error), "%s: Only one of seed or secret is to be passed for initialization",
                    digest->algorithm->name);
    else if (secret)
        xxh3_use_secret(digest, value_deref(*secret));
    else
        XXH3_64bits_reset_withSeed(state, seed_option(options, "ignored"));
}

static void xxh3_add(Digest *digest, const uint8_t *bytes, size_t length) {
    XXH3_64bits_update(digest_state(digest), bytes, length);
}
static void xxh3_finish(Digest *digest, uint8_t *result) {
    store_big(result, XXH3_64bits_digest(digest_state(digest)), 8);
}

static void xxh128_finish(Digest *digest, uint8_t *result) {
    XXH128_canonicalFromHash((XXH128_canonical_t *)result, XXH3_128bits_digest(digest_state(digest)));
}
static const DigestMethods xxh3 = {xxh3_start, xxh3_add, xxh3_finish};
static const DigestMethods xxh128 = {xxh3_start, xxh3_add, xxh128_finish};

const Algorithm hash_algorithms[] = {
    {"md2", 16, 16, &nettle, &nettle_md2},
    {"md4", 16, 64, &nettle, &nettle_md4},
    {"md5", 16, 64, &nettle, &nettle_md5},
    {"sha1", 20, 64, &nettle, &nettle_sha1},
    {"sha224", 28, 64, &nettle, &nettle_sha224},
    {"sha256", 32, 64, &nettle, &nettle_sha256},
    {"sha384", 48, 128, &nettle, &nettle_sha384},
    {"sha512/224", 28, 128, &nettle, &nettle_sha512_224},
    {"sha512/256", 32, 128, &nettle, &nettle_sha512_256},
    {"sha512", 64, 128, &nettle, &nettle_sha512},
    {"sha3-224", 28, 144, &nettle, &nettle_sha3_224},
    {"sha3-256", 32, 136, &nettle, &nettle_sha3_256},
    {"sha3-384", 48, 104, &nettle, &nettle_sha3_384},
    {"sha3-512", 64, 72, &nettle, &nettle_sha3_512},
    {"ripemd128", 16, 64, &tomcrypt, &rmd128_desc},
    {"ripemd160", 20, 64, &nettle, &nettle_ripemd160},
    {"ripemd256", 32, 64, &tomcrypt, &rmd256_desc},
    {"ripemd320", 40, 64, &tomcrypt, &rmd320_desc},
    {"whirlpool", 64, 64, &tomcrypt, &whirlpool_desc},
    {"tiger128,3", 16, 64, &tiger_methods, &(int){3}},
    {"tiger160,3", 20, 64, &tiger_methods, &(int){3}},
    {"tiger192,3", 24, 64, &tiger_methods, &(int){3}},
    {"tiger128,4", 16, 64, &tiger_methods, &(int){4}},
    {"tiger160,4", 20, 64, &tiger_methods, &(int){4}},
    {"tiger192,4", 24, 64, &tiger_methods, &(int){4}},
    {"snefru", 32, 32, &snefru, NULL},
    {"snefru256", 32, 32, &snefru, NULL},
    {"gost", 32, 32, &nettle, &nettle_gosthash94},
    {"gost-crypto", 32, 32, &nettle, &nettle_gosthash94cp},
    {"adler32", 4, 0, &checksum, &(Checksum){1, add_adler, NULL}},
    {"crc32", 4, 0, &checksum, &(Checksum){0, add_bzip2_crc, finish_bzip2_crc}},
    {"crc32b", 4, 0, &checksum, &(Checksum){0, add_crc, NULL}},
    {"crc32c", 4, 0, &checksum, &(Checksum){0, add_castagnoli_crc, NULL}},
    {"fnv132", 4, 0, &checksum, &(Checksum){FNV_START_32, add_fnv1_32, NULL}},
    {"fnv1a32", 4, 0, &checksum, &(Checksum){FNV_START_32, add_fnv1a_32, NULL}},
    {"fnv164", 8, 0, &checksum, &(Checksum){FNV_START_64, add_fnv1_64, NULL}},
    {"fnv1a64", 8, 0, &checksum, &(Checksum){FNV_START_64, add_fnv1a_64, NULL}},
    {"joaat", 4, 0, &checksum, &(Checksum){0, add_jenkins, finish_jenkins}},
    {"murmur3a", 4, 0, &murmur3a_methods, NULL},
    {"murmur3c", 16, 0, &murmur3c_methods, NULL},
    {"murmur3f", 16, 0, &murmur3f_methods, NULL},
    {"xxh32", 4, 0, &xxh32, NULL},
    {"xxh64", 8, 0, &xxh64, NULL},
    {"xxh3", 8, 0, &xxh3, NULL},
    {"xxh128", 16, 0, &xxh128, NULL},
    {"haval128,3", 16, 128, &haval_methods, &(int){3}},
    {"haval160,3", 20, 128, &haval_methods, &(int){3}},
    {"haval192,3", 24, 128, &haval_methods, &(int){3}},
    {"haval224,3", 28, 128, &haval_methods, &(int){3}},
    {"haval256,3", 32, 128, &haval_methods, &(int){3}},
    {"haval128,4", 16, 128, &haval_methods, &(int){4}},
    {"haval160,4", 20, 128, &haval_methods, &(int){4}},
    {"haval192,4", 24, 128, &haval_methods, &(int){4}},
    {"haval224,4", 28, 128, &haval_methods, &(int){4}},
    {"haval256,4", 32, 128, &haval_methods, &(int){4}},
    {"haval128,5", 16, 128, &haval_methods, &(int){5}},
    {"haval160,5", 20, 128, &haval_methods, &(int){5}},
    {"haval192,5", 24, 128, &haval_methods, &(int){5}},
    {"haval224,5", 28, 128, &haval_methods, &(int){5}},
    {"haval256,5", 32, 128, &haval_methods, &(int){5}},
};

const size_t algorithm_count = LENGTH_OF(hash_algorithms);
