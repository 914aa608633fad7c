// rt/ext/hash/hash.c: hashing strings, HashContext, and key derivation.
#include <endian.h>

#include "hash_stubs.h"
#include "rt/ext/hash/digest.h"
#include "rt/ext/standard/text.h"

static String *finish_with(Digest *digest, const String *data, bool is_binary) {
    if (has_thrown()) {
        digest_discard(digest);
        return NULL;
    }
    digest_add(digest, data->bytes, data->length);
    return digest_finish_as_string(digest, is_binary);
}

String *php_hash(String *name, String *data, bool binary, Array *options) {
    const Algorithm *algorithm = algorithm_argument(name, false);
    if (!algorithm) return NULL;
    Digest digest;
    digest_start(&digest, algorithm, options);
    return finish_with(&digest, data, binary);
}

String *php_hash_hmac(String *name, String *data, String *key, bool binary) {
    const Algorithm *algorithm = algorithm_argument(name, true);
    if (!algorithm) return NULL;
    Digest digest;
    digest_start_keyed(&digest, algorithm, key->bytes, key->length);
    return finish_with(&digest, data, binary);
}

static Array *list_algorithms(bool only_cryptographic) {
    Array *names = array_new(algorithm_count);
    for (size_t i = 0; i < algorithm_count; i++)
        if (hash_algorithms[i].block_size || !only_cryptographic)
            array_append(names, value_from_c(hash_algorithms[i].name));
    return names;
}

Array *php_hash_algos(void) { return list_algorithms(false); }
Array *php_hash_hmac_algos(void) { return list_algorithms(true); }

bool php_hash_equals(Value known, Value given) {
    if (known.tag == TAG_STRING && given.tag == TAG_STRING) return secrets_equal(known.string, given.string);
    bool is_first = known.tag != TAG_STRING;
    throw_argument_error(CLASS(TypeError), is_first ? 1 : 2, "must be of type string, %s given",
                         value_name(is_first ? known : given));
    return false;
}

static void context_destroy(Object *context) { digest_discard(NATIVE(Digest, context)); }

static void context_clone(Object *copy, Object *original) {
    if (NATIVE(Digest, original)->algorithm)
        digest_copy(NATIVE(Digest, copy), NATIVE(Digest, original));
    else
        throw_error(CLASS(Error), "Cannot clone a finalized HashContext");
}

const ObjectHandlers handlers_HashContext = {
    .native_size = NATIVE_SIZE(Digest), .destroy = context_destroy, .clone = context_clone};

Digest *hash_context_argument(Object *context) {
    if (NATIVE(Digest, context)->algorithm) return NATIVE(Digest, context);
    throw_argument_error(CLASS(TypeError), 1, "must be a valid, non-finalized HashContext");
    return NULL;
}

Object *php_hash_init(String *name, int64_t flags, String *key, Array *options) {
    const Algorithm *algorithm = algorithm_argument(name, false);
    bool is_keyed = flags & CONSTANT_HASH_HMAC;
    if (algorithm && is_keyed && !algorithm->block_size)
        throw_argument_error(CLASS(ValueError), 1, "must be a cryptographic hashing algorithm if HMAC is requested");
    else if (algorithm && is_keyed && !key->length)
        throw_argument_error(CLASS(ValueError), 3, "must not be empty when HMAC is requested");
    if (has_thrown()) return NULL;
    Object *context = object_new(CLASS(HashContext));
    if (is_keyed)
        digest_start_keyed(NATIVE(Digest, context), algorithm, key->bytes, key->length);
    else
        digest_start(NATIVE(Digest, context), algorithm, options);
    return context;
}

void php_hash_update(Object *context, String *data) {
    Digest *digest = hash_context_argument(context);
    if (digest) digest_add(digest, data->bytes, data->length);
}

String *php_hash_final(Object *context, bool binary) {
    Digest *digest = hash_context_argument(context);
    return digest ? digest_finish_as_string(digest, binary) : NULL;
}

Object *php_hash_copy(Object *context) {
    return hash_context_argument(context) ? object_clone(context, NULL, NULL) : NULL;
}

void php_HashContext____construct(UNUSED Object *self) {
    throw_error(CLASS(Exception), "Illegal call to private/final constructor");
}

Array *php_HashContext____debugInfo(Object *self) {
    const Algorithm *algorithm = NATIVE(Digest, self)->algorithm;
    Array *info = array_new_hashed(1);
    if (algorithm) array_set_c(info, "algo", value_from_c(algorithm->name));
    return info;
}

// Adds block `number` of PBKDF2's output.
static void add_pbkdf2_block(Buffer *key, const Digest *keyed, const String *salt, uint32_t number,
                             int64_t iterations) {
    size_t size = keyed->algorithm->size;
    uint8_t sum[LARGEST_DIGEST] = {0}, link[LARGEST_DIGEST];
    for (int64_t round = 0; round < iterations; round++) {
        Digest digest;
        digest_copy(&digest, keyed);
        if (round == 0) {
            digest_add(&digest, salt->bytes, salt->length);
            digest_add(&digest, &(uint32_t){htobe32(number)}, sizeof number);
        } else {
            digest_add(&digest, link, size);
        }
        digest_finish(&digest, link);
        for (size_t i = 0; i < size; i++) sum[i] ^= link[i];
    }
    buffer_add(key, (const char *)sum, size);
}

String *php_hash_pbkdf2(String *name, String *password, String *salt, int64_t iterations, int64_t length, bool binary,
                        UNUSED Array *options) {
    const Algorithm *algorithm = algorithm_argument(name, true);
    if (algorithm && iterations <= 0)
        throw_argument_error(CLASS(ValueError), 4, "must be greater than 0");
    else if (algorithm && length < 0)
        throw_argument_error(CLASS(ValueError), 5, "must be greater than or equal to 0");
    if (!algorithm || has_thrown()) return NULL;
    size_t per_byte = binary ? 1 : 2, wanted = length ? (size_t)length : algorithm->size * per_byte;
    Digest keyed;
    digest_start_keyed(&keyed, algorithm, password->bytes, password->length);
    Buffer key = {0};
    buffer_reserve(&key, wanted);
    for (uint32_t number = 1; key.length * per_byte < wanted; number++)
        add_pbkdf2_block(&key, &keyed, salt, number, iterations);
    String *result = binary ? buffer_finish(&key) : string_to_hex(buffer_bytes(&key), key.length);
    buffer_discard(&key);
    digest_discard(&keyed);
    return string_resize(result, wanted);
}

String *php_hash_hkdf(String *name, String *key, int64_t length, String *info, String *salt) {
    const Algorithm *algorithm = algorithm_argument(name, true);
    if (!algorithm) return NULL;
    size_t size = algorithm->size, wanted = length ? (size_t)length : size;
    if (!key->length)
        throw_argument_error(CLASS(ValueError), 2, "must not be empty");
    else if (length < 0)
        throw_argument_error(CLASS(ValueError), 3, "must be greater than or equal to 0");
    else if (wanted > size * UINT8_MAX)
        throw_argument_error(CLASS(ValueError), 3, "must be less than or equal to %zu", size * UINT8_MAX);
    if (has_thrown()) return NULL;
    uint8_t extracted[LARGEST_DIGEST], block[LARGEST_DIGEST];
    Digest digest;
    digest_start_keyed(&digest, algorithm, salt->bytes, salt->length);
    digest_add(&digest, key->bytes, key->length);
    digest_finish(&digest, extracted);
    Buffer result = {0};
    for (uint8_t number = 1; result.length < wanted; number++) {
        digest_start_keyed(&digest, algorithm, extracted, size);
        if (number > 1) digest_add(&digest, block, size);
        digest_add(&digest, info->bytes, info->length);
        digest_add(&digest, &number, 1);
        digest_finish(&digest, block);
        buffer_add(&result, (const char *)block, size);
    }
    result.length = wanted;
    return buffer_finish(&result);
}
