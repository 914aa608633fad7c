// rt/ext/sodium/secret_key.c: encryption under a shared key.
#include "rt/ext/sodium/library.h"

// Authenticated encryption with additional data.

typedef struct Aead {
    NamedSize nonce, key;
    size_t tag_size;
    __typeof__(crypto_aead_aes256gcm_encrypt) *encrypt;
    __typeof__(crypto_aead_aes256gcm_decrypt) *decrypt;
    bool (*is_available)(void);  // NULL if it always is
} Aead;

static bool can_use(const Aead *aead, const String *nonce, const String *key) {
    return nacl_has_size(nonce, 3, aead->nonce) && nacl_has_size(key, 4, aead->key) &&
           (!aead->is_available || aead->is_available() || nacl_fail("this cipher is not available on this processor"));
}

static String *aead_encrypt(const Aead *aead, const String *message, const String *data, const String *nonce,
                            const String *key) {
    if (!can_use(aead, nonce, key)) return NULL;
    String *ciphertext = nacl_output(message->length + aead->tag_size);
    return nacl_result(ciphertext, aead->encrypt(BYTES(ciphertext), NULL, BYTES(message), message->length, BYTES(data),
                                                 data->length, NULL, BYTES(nonce), BYTES(key)));
}

static Value aead_decrypt(const Aead *aead, const String *ciphertext, const String *data, const String *nonce,
                          const String *key) {
    if (!can_use(aead, nonce, key) || ciphertext->length < aead->tag_size) return VALUE_FALSE;
    String *message = nacl_output(ciphertext->length - aead->tag_size);
    return nacl_result_or_false(message,
                                aead->decrypt(BYTES(message), NULL, NULL, BYTES(ciphertext), ciphertext->length,
                                              BYTES(data), data->length, BYTES(nonce), BYTES(key)));
}

// Defines the cipher's _keygen, _encrypt and _decrypt.
#define DEFINE_AEAD(name, NAME, is_available)                                                                     \
    static const Aead name = {NAMED_SIZE(AEAD_##NAME##_NPUBBYTES), NAMED_SIZE(AEAD_##NAME##_KEYBYTES),            \
                              SIZE(AEAD_##NAME##_ABYTES),          crypto_aead_##name##_encrypt,                  \
                              crypto_aead_##name##_decrypt,        is_available};                                 \
    String *php_sodium_crypto_aead_##name##_keygen(void) { return nacl_random((name).key.bytes); }                \
    String *php_sodium_crypto_aead_##name##_encrypt(String *message, String *data, String *nonce, String *key) {  \
        return aead_encrypt(&(name), message, data, nonce, key);                                                  \
    }                                                                                                             \
    Value php_sodium_crypto_aead_##name##_decrypt(String *ciphertext, String *data, String *nonce, String *key) { \
        return aead_decrypt(&(name), ciphertext, data, nonce, key);                                               \
    }

DEFINE_AEAD(aegis128l, AEGIS128L, NULL)
DEFINE_AEAD(aegis256, AEGIS256, NULL)
DEFINE_AEAD(aes256gcm, AES256GCM, php_sodium_crypto_aead_aes256gcm_is_available)
DEFINE_AEAD(chacha20poly1305, CHACHA20POLY1305, NULL)
DEFINE_AEAD(chacha20poly1305_ietf, CHACHA20POLY1305_IETF, NULL)
DEFINE_AEAD(xchacha20poly1305_ietf, XCHACHA20POLY1305_IETF, NULL)

bool php_sodium_crypto_aead_aes256gcm_is_available(void) {
    nacl_start();
    return crypto_aead_aes256gcm_is_available();
}

// Secret boxes.

String *php_sodium_crypto_secretbox_keygen(void) { return nacl_random(SIZE(SECRETBOX_KEYBYTES)); }

static bool fit_box(const String *nonce, const String *key) {
    return HAS_SIZE(nonce, 2, SECRETBOX_NONCEBYTES) && HAS_SIZE(key, 3, SECRETBOX_KEYBYTES);
}

String *php_sodium_crypto_secretbox(String *message, String *nonce, String *key) {
    if (!fit_box(nonce, key)) return NULL;
    String *box = nacl_output(message->length + SIZE(SECRETBOX_MACBYTES));
    return nacl_result(box,
                       crypto_secretbox_easy(BYTES(box), BYTES(message), message->length, BYTES(nonce), BYTES(key)));
}

Value php_sodium_crypto_secretbox_open(String *ciphertext, String *nonce, String *key) {
    if (!fit_box(nonce, key) || ciphertext->length < SIZE(SECRETBOX_MACBYTES)) return VALUE_FALSE;
    String *message = nacl_output(ciphertext->length - SIZE(SECRETBOX_MACBYTES));
    return nacl_result_or_false(message, crypto_secretbox_open_easy(BYTES(message), BYTES(ciphertext),
                                                                    ciphertext->length, BYTES(nonce), BYTES(key)));
}

// Sequences of messages. Their state is made of bytes, so it needs no alignment.

typedef crypto_secretstream_xchacha20poly1305_state Sequence;
#define SEQUENCE(string) ((Sequence *)(string)->bytes)
enum { SEQUENCE_OVERHEAD = SIZE(SECRETSTREAM_XCHACHA20POLY1305_ABYTES) };

String *php_sodium_crypto_secretstream_xchacha20poly1305_keygen(void) {
    return nacl_random(SIZE(SECRETSTREAM_XCHACHA20POLY1305_KEYBYTES));
}

Array *php_sodium_crypto_secretstream_xchacha20poly1305_init_push(String *key) {
    if (!HAS_SIZE(key, 1, SECRETSTREAM_XCHACHA20POLY1305_KEYBYTES)) return NULL;
    String *state = nacl_output(sizeof(Sequence)),
           *header = nacl_output(SIZE(SECRETSTREAM_XCHACHA20POLY1305_HEADERBYTES));
    crypto_secretstream_xchacha20poly1305_init_push(SEQUENCE(state), BYTES(header), BYTES(key));
    return nacl_pair(state, header);
}

String *php_sodium_crypto_secretstream_xchacha20poly1305_push(Reference *state, String *message,
                                                              String *additional_data, int64_t tag) {
    if (state->value.tag == TAG_STRING && state->value.string->length != sizeof(Sequence))
        return nacl_refuse(1, "must have a correct length");
    String *sequence = nacl_state(state, sizeof(Sequence));
    if (!sequence) return NULL;
    if (tag < 0 || tag > UINT8_MAX) return nacl_refuse(4, "must be in the range of 0-255");
    String *ciphertext = nacl_output(message->length + SEQUENCE_OVERHEAD);
    return nacl_result(ciphertext, crypto_secretstream_xchacha20poly1305_push(
                                       SEQUENCE(sequence), BYTES(ciphertext), NULL, BYTES(message), message->length,
                                       BYTES(additional_data), additional_data->length, (unsigned char)tag));
}

String *php_sodium_crypto_secretstream_xchacha20poly1305_init_pull(String *header, String *key) {
    if (!HAS_SIZE(header, 1, SECRETSTREAM_XCHACHA20POLY1305_HEADERBYTES) ||
        !HAS_SIZE(key, 2, SECRETSTREAM_XCHACHA20POLY1305_KEYBYTES))
        return NULL;
    String *state = nacl_output(sizeof(Sequence));
    return nacl_result(state,
                       crypto_secretstream_xchacha20poly1305_init_pull(SEQUENCE(state), BYTES(header), BYTES(key)));
}

Value php_sodium_crypto_secretstream_xchacha20poly1305_pull(Reference *state, String *ciphertext,
                                                            String *additional_data) {
    String *sequence = nacl_state(state, sizeof(Sequence));
    if (!sequence || ciphertext->length < SEQUENCE_OVERHEAD) return VALUE_FALSE;
    String *message = nacl_output(ciphertext->length - SEQUENCE_OVERHEAD);
    unsigned char tag;
    int status =
        crypto_secretstream_xchacha20poly1305_pull(SEQUENCE(sequence), BYTES(message), NULL, &tag, BYTES(ciphertext),
                                                   ciphertext->length, BYTES(additional_data), additional_data->length);
    if (status) return nacl_result_or_false(message, status);
    Array *pair = array_new(2);
    array_append(pair, value_string(message));
    array_append(pair, value_int(tag));
    return value_array(pair);
}

void php_sodium_crypto_secretstream_xchacha20poly1305_rekey(Reference *state) {
    String *sequence = nacl_state(state, sizeof(Sequence));
    if (sequence) crypto_secretstream_xchacha20poly1305_rekey(SEQUENCE(sequence));
}

// Stream ciphers, which do not authenticate.

typedef struct StreamCipher {
    NamedSize nonce, key;
    __typeof__(crypto_stream) *generate;
    __typeof__(crypto_stream_xchacha20_xor_ic) *mix;
} StreamCipher;

static const StreamCipher xsalsa20 = {NAMED_SIZE(STREAM_NONCEBYTES), NAMED_SIZE(STREAM_KEYBYTES), crypto_stream,
                                      crypto_stream_xsalsa20_xor_ic};
static const StreamCipher xchacha20 = {NAMED_SIZE(STREAM_XCHACHA20_NONCEBYTES), NAMED_SIZE(STREAM_XCHACHA20_KEYBYTES),
                                       crypto_stream_xchacha20, crypto_stream_xchacha20_xor_ic};

static String *keystream(const StreamCipher *cipher, int64_t length, const String *nonce, const String *key) {
    if (length <= 0) return nacl_refuse(1, "must be greater than 0");
    if (!nacl_has_size(nonce, 2, cipher->nonce) || !nacl_has_size(key, 3, cipher->key)) return NULL;
    String *stream = nacl_output((size_t)length);
    return nacl_result(stream, cipher->generate(BYTES(stream), stream->length, BYTES(nonce), BYTES(key)));
}

static String *mix(const StreamCipher *cipher, const String *message, const String *nonce, int64_t counter,
                   const String *key) {
    if (!nacl_has_size(nonce, 2, cipher->nonce) || !nacl_has_size(key, 3, cipher->key)) return NULL;
    String *mixed = nacl_output(message->length);
    return nacl_result(
        mixed, cipher->mix(BYTES(mixed), BYTES(message), message->length, BYTES(nonce), (uint64_t)counter, BYTES(key)));
}

String *php_sodium_crypto_stream_keygen(void) { return nacl_random(xsalsa20.key.bytes); }
String *php_sodium_crypto_stream_xchacha20_keygen(void) { return nacl_random(xchacha20.key.bytes); }
String *php_sodium_crypto_stream(int64_t length, String *nonce, String *key) {
    return keystream(&xsalsa20, length, nonce, key);
}
String *php_sodium_crypto_stream_xchacha20(int64_t length, String *nonce, String *key) {
    return keystream(&xchacha20, length, nonce, key);
}
String *php_sodium_crypto_stream_xor(String *message, String *nonce, String *key) {
    return mix(&xsalsa20, message, nonce, 0, key);
}
String *php_sodium_crypto_stream_xchacha20_xor(String *message, String *nonce, String *key) {
    return mix(&xchacha20, message, nonce, 0, key);
}

String *php_sodium_crypto_stream_xchacha20_xor_ic(String *message, String *nonce, int64_t counter, String *key) {
    return mix(&xchacha20, message, nonce, counter, key);
}
