#include "rt/ext/hash/digest.h"

#include "rt/ext/standard/text.h"

enum { INNER_PAD = 0x36, OUTER_PAD = 0x5C };

const Algorithm *algorithm_named(const String *name) {
    for (const Algorithm *algorithm = hash_algorithms; algorithm < hash_algorithms + algorithm_count; algorithm++)
        if (algorithm->name[0] == ascii_lower(name->bytes[0]) && string_is_caseless(name, algorithm->name))
            return algorithm;
    return NULL;
}

const Algorithm *algorithm_argument(const String *name, bool must_be_cryptographic) {
    const Algorithm *algorithm = algorithm_named(name);
    if (algorithm && (algorithm->block_size || !must_be_cryptographic)) return algorithm;
    throw_argument_error(CLASS(ValueError), 1, "must be a valid %shashing algorithm",
                         must_be_cryptographic ? "cryptographic " : "");
    return NULL;
}

void digest_start(Digest *digest, const Algorithm *algorithm, const Array *options) {
    digest->algorithm = algorithm;
    digest->held = NULL;
    digest->is_keyed = false;
    algorithm->methods->start(digest, options);
}

static void start_with_key(Digest *digest, uint8_t pad) {
    const Algorithm *algorithm = digest->algorithm;
    uint8_t block[LARGEST_BLOCK];
    for (size_t i = 0; i < sizeof block; i++) block[i] = digest->key[i] ^ pad;
    algorithm->methods->start(digest, &empty_array);
    digest_add(digest, block, algorithm->block_size);
}

void digest_start_keyed(Digest *digest, const Algorithm *algorithm, const void *key, size_t length) {
    digest_start(digest, algorithm, &empty_array);
    memset(digest->key, 0, sizeof digest->key);
    if (length > algorithm->block_size) {
        digest_add(digest, key, length);
        algorithm->methods->finish(digest, digest->key);
    } else {
        memcpy(digest->key, key, length);
    }
    digest->is_keyed = true;
    start_with_key(digest, INNER_PAD);
}

void digest_copy(Digest *copy, const Digest *original) {
    memcpy(copy, original, offsetof(Digest, storage));
    memcpy(digest_state(copy), digest_state(original), DIGEST_STATE_SIZE);
    if (copy->held) string_retain(copy->held);
}

void digest_finish(Digest *digest, uint8_t *result) {
    const Algorithm *algorithm = digest->algorithm;
    algorithm->methods->finish(digest, result);
    if (digest->is_keyed) {
        start_with_key(digest, OUTER_PAD);
        digest_add(digest, result, algorithm->size);
        algorithm->methods->finish(digest, result);
    }
    digest_discard(digest);
}

String *digest_finish_as_string(Digest *digest, bool is_binary) {
    uint8_t result[LARGEST_DIGEST];
    size_t size = digest->algorithm->size;
    digest_finish(digest, result);
    return is_binary ? string_new((const char *)result, size) : string_to_hex(result, size);
}

void digest_discard(Digest *digest) {
    if (digest->is_keyed) explicit_bzero(digest->key, sizeof digest->key);
    string_release(digest->held);
    digest->held = NULL;
    digest->algorithm = NULL;
}
