// rt/ext/sodium/public_key.c: boxes, signatures and key exchange.
#include "rt/ext/sodium/library.h"

// A pair is the secret key and then the public one, in one string.
typedef struct KeyScheme {
    NamedSize secret, public, pair, seed;
    int (*generate)(unsigned char *public, unsigned char *secret);
    int (*derive)(unsigned char *public, unsigned char *secret, const unsigned char *seed);
} KeyScheme;

#define SIZES_OF(kind)                                                                                     \
    NAMED_SIZE(kind##_SECRETKEYBYTES), NAMED_SIZE(kind##_PUBLICKEYBYTES), NAMED_SIZE(kind##_KEYPAIRBYTES), \
        NAMED_SIZE(kind##_SEEDBYTES)

static const KeyScheme boxing = {SIZES_OF(BOX), crypto_box_keypair, crypto_box_seed_keypair};
static const KeyScheme signing = {SIZES_OF(SIGN), crypto_sign_keypair, crypto_sign_seed_keypair};
static const KeyScheme exchange = {SIZES_OF(KX), crypto_kx_keypair, crypto_kx_seed_keypair};

static unsigned char *public_part(const KeyScheme *scheme, const String *pair) {
    return BYTES(pair) + scheme->secret.bytes;
}

static String *generate_pair(const KeyScheme *scheme) {
    String *pair = nacl_output(scheme->pair.bytes);
    return nacl_result(pair, scheme->generate(public_part(scheme, pair), BYTES(pair)));
}

static String *derive_pair(const KeyScheme *scheme, const String *seed) {
    if (!nacl_has_size(seed, 1, scheme->seed)) return NULL;
    String *pair = nacl_output(scheme->pair.bytes);
    return nacl_result(pair, scheme->derive(public_part(scheme, pair), BYTES(pair), BYTES(seed)));
}

static String *join_pair(const KeyScheme *scheme, String *secret, String *public) {
    return nacl_has_size(secret, 1, scheme->secret) && nacl_has_size(public, 2, scheme->public)
               ? string_concat(secret, public)
               : NULL;
}

static String *secret_of(const KeyScheme *scheme, String *pair) {
    return nacl_has_size(pair, 1, scheme->pair) ? string_slice(pair, 0, scheme->secret.bytes) : NULL;
}

static String *public_of(const KeyScheme *scheme, String *pair) {
    return nacl_has_size(pair, 1, scheme->pair) ? string_slice(pair, scheme->secret.bytes, scheme->public.bytes) : NULL;
}

// Boxes.

String *php_sodium_crypto_box_keypair(void) { return generate_pair(&boxing); }
String *php_sodium_crypto_box_seed_keypair(String *seed) { return derive_pair(&boxing, seed); }
String *php_sodium_crypto_box_secretkey(String *key_pair) { return secret_of(&boxing, key_pair); }
String *php_sodium_crypto_box_publickey(String *key_pair) { return public_of(&boxing, key_pair); }

String *php_sodium_crypto_box_keypair_from_secretkey_and_publickey(String *secret_key, String *public_key) {
    return join_pair(&boxing, secret_key, public_key);
}

String *php_sodium_crypto_box_publickey_from_secretkey(String *secret_key) {
    if (!nacl_has_size(secret_key, 1, boxing.secret)) return NULL;
    String *key = nacl_output(boxing.public.bytes);
    return nacl_result(key, crypto_scalarmult_base(BYTES(key), BYTES(secret_key)));
}

String *php_sodium_crypto_box(String *message, String *nonce, String *key_pair) {
    if (!HAS_SIZE(nonce, 2, BOX_NONCEBYTES) || !nacl_has_size(key_pair, 3, boxing.pair)) return NULL;
    String *box = nacl_output(message->length + SIZE(BOX_MACBYTES));
    return nacl_result(box, crypto_box_easy(BYTES(box), BYTES(message), message->length, BYTES(nonce),
                                            public_part(&boxing, key_pair), BYTES(key_pair)));
}

Value php_sodium_crypto_box_open(String *ciphertext, String *nonce, String *key_pair) {
    if (!HAS_SIZE(nonce, 2, BOX_NONCEBYTES) || !nacl_has_size(key_pair, 3, boxing.pair)) return VALUE_NULL;
    if (ciphertext->length < SIZE(BOX_MACBYTES)) return VALUE_FALSE;
    String *message = nacl_output(ciphertext->length - SIZE(BOX_MACBYTES));
    return nacl_result_or_false(message,
                                crypto_box_open_easy(BYTES(message), BYTES(ciphertext), ciphertext->length,
                                                     BYTES(nonce), public_part(&boxing, key_pair), BYTES(key_pair)));
}

String *php_sodium_crypto_box_seal(String *message, String *public_key) {
    if (!nacl_has_size(public_key, 2, boxing.public)) return NULL;
    String *box = nacl_output(message->length + SIZE(BOX_SEALBYTES));
    return nacl_result(box, crypto_box_seal(BYTES(box), BYTES(message), message->length, BYTES(public_key)));
}

Value php_sodium_crypto_box_seal_open(String *ciphertext, String *key_pair) {
    if (!nacl_has_size(key_pair, 2, boxing.pair)) return VALUE_NULL;
    if (ciphertext->length < SIZE(BOX_SEALBYTES)) return VALUE_FALSE;
    String *message = nacl_output(ciphertext->length - SIZE(BOX_SEALBYTES));
    return nacl_result_or_false(message, crypto_box_seal_open(BYTES(message), BYTES(ciphertext), ciphertext->length,
                                                              public_part(&boxing, key_pair), BYTES(key_pair)));
}

// Signatures.

String *php_sodium_crypto_sign_keypair(void) { return generate_pair(&signing); }
String *php_sodium_crypto_sign_seed_keypair(String *seed) { return derive_pair(&signing, seed); }
String *php_sodium_crypto_sign_secretkey(String *key_pair) { return secret_of(&signing, key_pair); }
String *php_sodium_crypto_sign_publickey(String *key_pair) { return public_of(&signing, key_pair); }

String *php_sodium_crypto_sign_keypair_from_secretkey_and_publickey(String *secret_key, String *public_key) {
    return join_pair(&signing, secret_key, public_key);
}

String *php_sodium_crypto_sign_publickey_from_secretkey(String *secret_key) {
    if (!nacl_has_size(secret_key, 1, signing.secret)) return NULL;
    String *key = nacl_output(signing.public.bytes);
    return nacl_result(key, crypto_sign_ed25519_sk_to_pk(BYTES(key), BYTES(secret_key)));
}

String *php_sodium_crypto_sign(String *message, String *secret_key) {
    if (!nacl_has_size(secret_key, 2, signing.secret)) return NULL;
    String *output = nacl_output(SIZE(SIGN_BYTES) + message->length);
    return nacl_result(output, crypto_sign(BYTES(output), NULL, BYTES(message), message->length, BYTES(secret_key)));
}

Value php_sodium_crypto_sign_open(String *signed_message, String *public_key) {
    if (!nacl_has_size(public_key, 2, signing.public)) return VALUE_NULL;
    if (signed_message->length < SIZE(SIGN_BYTES)) return VALUE_FALSE;
    String *message = nacl_output(signed_message->length - SIZE(SIGN_BYTES));
    return nacl_result_or_false(message, crypto_sign_open(BYTES(message), NULL, BYTES(signed_message),
                                                          signed_message->length, BYTES(public_key)));
}

String *php_sodium_crypto_sign_detached(String *message, String *secret_key) {
    if (!nacl_has_size(secret_key, 2, signing.secret)) return NULL;
    String *signature = nacl_output(SIZE(SIGN_BYTES));
    return nacl_result(
        signature, crypto_sign_detached(BYTES(signature), NULL, BYTES(message), message->length, BYTES(secret_key)));
}

bool php_sodium_crypto_sign_verify_detached(String *signature, String *message, String *public_key) {
    return HAS_SIZE(signature, 1, SIGN_BYTES) && nacl_has_size(public_key, 3, signing.public) &&
           crypto_sign_verify_detached(BYTES(signature), BYTES(message), message->length, BYTES(public_key)) == 0;
}

static String *convert_key(__typeof__(crypto_sign_ed25519_pk_to_curve25519) *convert, const String *key,
                           NamedSize size) {
    if (!nacl_has_size(key, 1, size)) return NULL;
    String *converted = nacl_output(crypto_scalarmult_curve25519_BYTES);
    Value result = nacl_result_or_false(converted, convert(BYTES(converted), BYTES(key)));
    return result.tag == TAG_STRING ? converted : nacl_fail("conversion failed");
}

String *php_sodium_crypto_sign_ed25519_pk_to_curve25519(String *public_key) {
    return convert_key(crypto_sign_ed25519_pk_to_curve25519, public_key, signing.public);
}

String *php_sodium_crypto_sign_ed25519_sk_to_curve25519(String *secret_key) {
    return convert_key(crypto_sign_ed25519_sk_to_curve25519, secret_key, signing.secret);
}

// Key exchange.

String *php_sodium_crypto_kx_keypair(void) { return generate_pair(&exchange); }
String *php_sodium_crypto_kx_seed_keypair(String *seed) { return derive_pair(&exchange, seed); }
String *php_sodium_crypto_kx_secretkey(String *key_pair) { return secret_of(&exchange, key_pair); }
String *php_sodium_crypto_kx_publickey(String *key_pair) { return public_of(&exchange, key_pair); }

static Array *session_keys(__typeof__(crypto_kx_client_session_keys) *agree, const String *own_pair,
                           const String *peer_key) {
    if (!nacl_has_size(own_pair, 1, exchange.pair) || !nacl_has_size(peer_key, 2, exchange.public)) return NULL;
    String *receiving = nacl_output(SIZE(KX_SESSIONKEYBYTES)), *sending = nacl_output(SIZE(KX_SESSIONKEYBYTES));
    int status =
        agree(BYTES(receiving), BYTES(sending), public_part(&exchange, own_pair), BYTES(own_pair), BYTES(peer_key));
    if (nacl_result(receiving, status)) return nacl_pair(receiving, sending);
    string_release(sending);
    return NULL;
}

Array *php_sodium_crypto_kx_client_session_keys(String *client_key_pair, String *server_key) {
    return session_keys(crypto_kx_client_session_keys, client_key_pair, server_key);
}

Array *php_sodium_crypto_kx_server_session_keys(String *server_key_pair, String *client_key) {
    return session_keys(crypto_kx_server_session_keys, server_key_pair, client_key);
}
