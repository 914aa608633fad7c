// rt/ext/hash/digest.h: one interface to every algorithm, with or without an HMAC key.
#pragma once

#include "base/byte_order.h"
#include "rt/ext/api.h"

enum { LARGEST_DIGEST = 64, LARGEST_BLOCK = 144, DIGEST_STATE_SIZE = 1024, DIGEST_STATE_ALIGNMENT = 64 };

typedef struct Algorithm Algorithm;

// The state is plain bytes that may be copied, whatever their alignment.
typedef struct Digest {
    const Algorithm *algorithm;
    String *held;  // owned: xxh3's secret
    bool is_keyed;
    uint8_t key[LARGEST_BLOCK];
    char storage[DIGEST_STATE_SIZE + DIGEST_STATE_ALIGNMENT];
} Digest;

INLINE void *digest_state(const Digest *digest) {
    return (void *)__builtin_align_up(&digest->storage[0], DIGEST_STATE_ALIGNMENT);
}

typedef struct DigestMethods {
    void (*start)(Digest *digest, const Array *options);  // may throw
    void (*add)(Digest *digest, const uint8_t *bytes, size_t length);
    void (*finish)(Digest *digest, uint8_t *result);
} DigestMethods;

struct Algorithm {
    const char *name;
    size_t size;
    size_t block_size;  // zero for a checksum, which cannot be keyed
    const DigestMethods *methods;
    const void *detail;  // for the methods
};

// For the methods: the option "seed", or zero.
uint64_t digest_seed(const Array *options);

extern const Algorithm hash_algorithms[];
extern const size_t algorithm_count;

// NULL if there is none.
const Algorithm *algorithm_named(const String *name);
// Finds the algorithm named by the running builtin's first argument, or throws and returns NULL.
const Algorithm *algorithm_argument(const String *name, bool must_be_cryptographic);

// After a start or a copy, call one of the last three.
void digest_start(Digest *digest, const Algorithm *algorithm, const Array *options);
void digest_start_keyed(Digest *digest, const Algorithm *algorithm, const void *key, size_t length);
void digest_copy(Digest *copy, const Digest *original);
INLINE void digest_add(Digest *digest, const void *bytes, size_t length) {
    digest->algorithm->methods->add(digest, bytes, length);
}
void digest_finish(Digest *digest, uint8_t *result);
String *digest_finish_as_string(Digest *digest, bool is_binary);
void digest_discard(Digest *digest);

// The digest of a HashContext that is argument 1, or NULL after throwing because it is finished.
Digest *hash_context_argument(Object *context);
