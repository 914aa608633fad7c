// rt/ext/sodium/hashes.c: hashes, message authentication, and keys derived from keys.
#include "rt/ext/sodium/library.h"

String *php_sodium_crypto_auth_keygen(void) { return nacl_random(SIZE(AUTH_KEYBYTES)); }
String *php_sodium_crypto_generichash_keygen(void) { return nacl_random(SIZE(GENERICHASH_KEYBYTES)); }
String *php_sodium_crypto_kdf_keygen(void) { return nacl_random(SIZE(KDF_KEYBYTES)); }
String *php_sodium_crypto_shorthash_keygen(void) { return nacl_random(SIZE(SHORTHASH_KEYBYTES)); }

String *php_sodium_crypto_auth(String *message, String *key) {
    if (!HAS_SIZE(key, 2, AUTH_KEYBYTES)) return NULL;
    String *mac = nacl_output(SIZE(AUTH_BYTES));
    return nacl_result(mac, crypto_auth(BYTES(mac), BYTES(message), message->length, BYTES(key)));
}

bool php_sodium_crypto_auth_verify(String *mac, String *message, String *key) {
    return HAS_SIZE(key, 3, AUTH_KEYBYTES) && HAS_SIZE(mac, 1, AUTH_BYTES) &&
           crypto_auth_verify(BYTES(mac), BYTES(message), message->length, BYTES(key)) == 0;
}

String *php_sodium_crypto_shorthash(String *message, String *key) {
    if (!HAS_SIZE(key, 2, SHORTHASH_KEYBYTES)) return NULL;
    String *hash = nacl_output(SIZE(SHORTHASH_BYTES));
    return nacl_result(hash, crypto_shorthash(BYTES(hash), BYTES(message), message->length, BYTES(key)));
}

static bool is_hash_length(int64_t length) {
    return ((size_t)length >= SIZE(GENERICHASH_BYTES_MIN) && (size_t)length <= SIZE(GENERICHASH_BYTES_MAX)) ||
           nacl_fail("unsupported output length");
}

static bool is_hash_key(const String *key) {
    return !key->length ||
           (key->length >= SIZE(GENERICHASH_KEYBYTES_MIN) && key->length <= SIZE(GENERICHASH_KEYBYTES_MAX)) ||
           nacl_fail("unsupported key length");
}

String *php_sodium_crypto_generichash(String *message, String *key, int64_t length) {
    if (!is_hash_length(length) || !is_hash_key(key)) return NULL;
    String *hash = nacl_output((size_t)length);
    return nacl_result(
        hash, crypto_generichash(BYTES(hash), hash->length, BYTES(message), message->length, BYTES(key), key->length));
}

// The library wants its state aligned, which the bytes of a string are not. So it works on a copy.
static void store_state(String *stored, crypto_generichash_state *working) {
    memcpy(stored->bytes, working, sizeof *working);
    sodium_memzero(working, sizeof *working);
}

static String *load_state(Reference *variable, crypto_generichash_state *working) {
    String *stored = nacl_state(variable, sizeof *working);
    if (stored) memcpy(working, stored->bytes, sizeof *working);
    return stored;
}

String *php_sodium_crypto_generichash_init(String *key, int64_t length) {
    if (!is_hash_length(length) || !is_hash_key(key)) return NULL;
    crypto_generichash_state working = {0};
    String *stored = nacl_output(sizeof working);
    int status = crypto_generichash_init(&working, BYTES(key), key->length, (size_t)length);
    store_state(stored, &working);
    return nacl_result(stored, status);
}

void php_sodium_crypto_generichash_update(Reference *state, String *message) {
    crypto_generichash_state working;
    String *stored = load_state(state, &working);
    if (!stored) return;
    if (crypto_generichash_update(&working, BYTES(message), message->length)) nacl_fail("internal error");
    store_state(stored, &working);
}

String *php_sodium_crypto_generichash_final(Reference *state, int64_t length) {
    crypto_generichash_state working;
    String *stored = load_state(state, &working);
    if (!stored || !is_hash_length(length)) return NULL;
    String *hash = nacl_output((size_t)length);
    int status = crypto_generichash_final(&working, BYTES(hash), hash->length);
    sodium_memzero(&working, sizeof working);
    sodium_memzero(stored->bytes, stored->length);
    return nacl_result(hash, status);
}

String *php_sodium_crypto_kdf_derive_from_key(int64_t subkey_length, int64_t subkey_id, String *context, String *key) {
    if (subkey_length < CONSTANT_SODIUM_CRYPTO_KDF_BYTES_MIN)
        return nacl_refuse(1, "must be greater than or equal to SODIUM_CRYPTO_KDF_BYTES_MIN");
    if (subkey_length > CONSTANT_SODIUM_CRYPTO_KDF_BYTES_MAX)
        return nacl_refuse(1, "must be less than or equal to SODIUM_CRYPTO_KDF_BYTES_MAX");
    if (subkey_id < 0) return nacl_refuse(2, "must be greater than or equal to 0");
    if (!HAS_SIZE(context, 3, KDF_CONTEXTBYTES) || !HAS_SIZE(key, 4, KDF_KEYBYTES)) return NULL;
    String *subkey = nacl_output((size_t)subkey_length);
    return nacl_result(subkey, crypto_kdf_derive_from_key(BYTES(subkey), subkey->length, (uint64_t)subkey_id,
                                                          context->bytes, BYTES(key)));
}
