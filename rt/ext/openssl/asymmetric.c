// rt/ext/openssl/asymmetric.c: signing and encrypting with keys.
#include <openssl/rand.h>
#include <openssl/rsa.h>

#include "openssl_stubs.h"
#include "rt/ext/openssl/objects.h"

// Both warn unless something was thrown.
static EVP_PKEY *private_key_or(Value value, uint32_t position, const char *complaint) {
    openssl_enter();
    EVP_PKEY *key = private_key_from(value, NULL, position);
    if (!key && !has_thrown()) builtin_warning("%s", complaint);
    return key;
}

static EVP_PKEY *public_key_or(Value value, uint32_t position, const char *complaint) {
    openssl_enter();
    EVP_PKEY *key = public_key_from(value, position);
    if (!key && !has_thrown()) builtin_warning("%s", complaint);
    return key;
}

// Signatures.

// Zero stands for no digest, as Ed25519 wants.
static bool read_digest(Value algorithm, const EVP_MD **digest) {
    *digest = algorithm.tag == TAG_STRING ? digest_named(algorithm.string->bytes) : digest_numbered(algorithm.integer);
    return *digest || (algorithm.tag == TAG_INT && !algorithm.integer) || REFUSE("Unknown digest algorithm");
}

static bool set_padding(EVP_MD_CTX *state, const EVP_PKEY *key, int64_t padding) {
    if (!padding) return true;
    if (!EVP_PKEY_is_a(key, "RSA")) return REFUSE("Padding parameter is only supported for RSA keys");
    return (padding == (int)padding &&
            EVP_PKEY_CTX_set_rsa_padding(EVP_MD_CTX_get_pkey_ctx(state), (int)padding) > 0) ||
           REFUSE("Unknown padding type");
}

bool php_openssl_sign(String *data, Reference *signature, Value private_key, Value algorithm, int64_t padding) {
    HELD(EVP_PKEY) key = private_key_or(private_key, 3, "Supplied key param cannot be coerced into a private key");
    HELD(EVP_MD_CTX) state = EVP_MD_CTX_new();
    const EVP_MD *digest;
    size_t length;
    if (!key || !read_digest(algorithm, &digest) || EVP_DigestSignInit(state, NULL, digest, NULL, key) <= 0 ||
        !set_padding(state, key, padding))
        return false;
    // The salt that JWT asks for, and that later versions of the library choose.
    if (padding == RSA_PKCS1_PSS_PADDING)
        EVP_PKEY_CTX_set_rsa_pss_saltlen(EVP_MD_CTX_get_pkey_ctx(state), RSA_PSS_SALTLEN_DIGEST);
    if (EVP_DigestSign(state, NULL, &length, octets(data), data->length) <= 0) return false;
    HELD(String) made = string_allocate(length);
    return EVP_DigestSign(state, octets(made), &length, octets(data), data->length) > 0 &&
           reference_assign(signature, value_string(string_resize(TAKE(made), length)));
}

Value php_openssl_verify(String *data, String *signature, Value public_key, Value algorithm, int64_t padding) {
    openssl_enter();
    const EVP_MD *digest;
    if (!read_digest(algorithm, &digest)) return VALUE_FALSE;
    HELD(EVP_PKEY) key = public_key_or(public_key, 3, "Supplied key param cannot be coerced into a public key");
    if (!key) return VALUE_FALSE;
    HELD(EVP_MD_CTX) state = EVP_MD_CTX_new();
    if (EVP_DigestVerifyInit(state, NULL, digest, NULL, key) <= 0 || !set_padding(state, key, padding))
        return value_int(-1);
    int verdict = EVP_DigestVerify(state, octets(signature), signature->length, octets(data), data->length);
    return value_int(verdict < 0 ? -1 : verdict);
}

// RSA on one block.

typedef struct Operation {
    int (*begin)(EVP_PKEY_CTX *state);
    int (*run)(EVP_PKEY_CTX *state, unsigned char *output, size_t *length, const unsigned char *input,
               size_t input_length);
} Operation;

static bool set_oaep_digest(EVP_PKEY_CTX *state, const String *name, int64_t padding) {
    const EVP_MD *digest = digest_named(name->bytes);
    return digest ? padding != RSA_PKCS1_OAEP_PADDING || EVP_PKEY_CTX_set_rsa_oaep_md(state, digest) > 0
                  : REFUSE("Unknown digest algorithm: %s", name->bytes);
}

static bool transform(Operation operation, OWNED EVP_PKEY *given, const String *input, Reference *output,
                      int64_t padding, const String *digest) {
    HELD(EVP_PKEY) key = given;
    HELD(EVP_PKEY_CTX) state = key ? EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL) : NULL;
    size_t length;
    if (!state || operation.begin(state) <= 0 || EVP_PKEY_CTX_set_rsa_padding(state, (int)padding) <= 0 ||
        (digest && !set_oaep_digest(state, digest, padding)) ||
        operation.run(state, NULL, &length, octets(input), input->length) <= 0)
        return false;
    HELD(String) result = string_allocate(length);
    return operation.run(state, octets(result), &length, octets(input), input->length) > 0 &&
           reference_assign(output, value_string(string_resize(TAKE(result), length)));
}

bool php_openssl_private_encrypt(String *data, Reference *output, Value key, int64_t padding) {
    return transform((Operation){EVP_PKEY_sign_init, EVP_PKEY_sign},
                     private_key_or(key, 3, "key param is not a valid private key"), data, output, padding, NULL);
}

bool php_openssl_private_decrypt(String *data, Reference *output, Value key, int64_t padding, String *digest) {
    return transform((Operation){EVP_PKEY_decrypt_init, EVP_PKEY_decrypt},
                     private_key_or(key, 3, "key parameter is not a valid private key"), data, output, padding, digest);
}

bool php_openssl_public_encrypt(String *data, Reference *output, Value key, int64_t padding, String *digest) {
    return transform((Operation){EVP_PKEY_encrypt_init, EVP_PKEY_encrypt},
                     public_key_or(key, 3, "key parameter is not a valid public key"), data, output, padding, digest);
}

bool php_openssl_public_decrypt(String *data, Reference *output, Value key, int64_t padding) {
    return transform((Operation){EVP_PKEY_verify_recover_init, EVP_PKEY_verify_recover},
                     public_key_or(key, 3, "key parameter is not a valid public key"), data, output, padding, NULL);
}

// Envelopes: a message under a random key, and that key under each recipient's.

// NULL on failure.
static String *pass_through(EVP_CIPHER_CTX *state, const String *input) {
    HELD(String) output = string_allocate(input->length + EVP_MAX_BLOCK_LENGTH);
    int count, last;
    if (!EVP_CipherUpdate(state, octets(output), &count, octets(input), (int)input->length) ||
        !EVP_CipherFinal_ex(state, octets(output) + count, &last))
        return NULL;
    return string_resize(TAKE(output), (size_t)count + (size_t)last);
}

static bool add_envelope(Array *envelopes, Value recipient, const unsigned char *secret, size_t secret_length) {
    HELD(EVP_PKEY) key = public_key_from(recipient, 4);
    if (!key) return !has_thrown() && REFUSE("Not a public key (%uth member of pubkeys)", array_count(envelopes) + 1);
    HELD(EVP_PKEY_CTX) state = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
    size_t length = (size_t)EVP_PKEY_get_size(key);
    HELD(String) envelope = string_allocate(length);
    return EVP_PKEY_encrypt_init(state) > 0 &&
           EVP_PKEY_encrypt(state, octets(envelope), &length, secret, secret_length) > 0 &&
           array_append(envelopes, value_string(string_resize(TAKE(envelope), length)));
}

// Keys the cipher at random. NULL on failure.
static Array *begin_sealing(EVP_CIPHER_CTX *state, const EVP_CIPHER *cipher, const Array *recipients, String *iv) {
    unsigned char secret[EVP_MAX_KEY_LENGTH];
    bool is_sound = EVP_EncryptInit_ex(state, cipher, NULL, NULL, NULL) && EVP_CIPHER_CTX_rand_key(state, secret) > 0 &&
                    RAND_bytes(octets(iv), (int)iv->length) > 0 &&
                    EVP_EncryptInit_ex(state, NULL, NULL, secret, octets(iv));
    Array *envelopes = array_new(0);
    ARRAY_FOR_EACH(entry, recipients)
        is_sound = is_sound && add_envelope(envelopes, entry.value, secret, (size_t)EVP_CIPHER_get_key_length(cipher));
    OPENSSL_cleanse(secret, sizeof secret);
    if (!is_sound) array_release(envelopes);
    return is_sound ? envelopes : NULL;
}

// NULL after warning or throwing.
static const EVP_CIPHER *envelope_cipher(const String *name, bool has_iv) {
    const EVP_CIPHER *cipher = cipher_named(name->bytes);
    if (!cipher) builtin_warning("Unknown cipher algorithm");
    if (!cipher || has_iv || !EVP_CIPHER_get_iv_length(cipher)) return cipher;
    throw_argument_error(CLASS(ValueError), 6, "cannot be null for the chosen cipher algorithm");
    return NULL;
}

Value php_openssl_seal(String *data, Reference *sealed, Reference *encrypted_keys, Array *recipients, String *algorithm,
                       Reference *iv) {
    openssl_enter();
    if (!array_count(recipients)) throw_argument_error(CLASS(ValueError), 4, "must not be empty");
    const EVP_CIPHER *cipher =
        !has_thrown() && fits_library(data->length, "data") ? envelope_cipher(algorithm, iv) : NULL;
    if (!cipher) return VALUE_FALSE;
    HELD(EVP_CIPHER_CTX) state = EVP_CIPHER_CTX_new();
    HELD(String) vector = string_allocate((size_t)EVP_CIPHER_get_iv_length(cipher));
    Array *envelopes = begin_sealing(state, cipher, recipients, vector);
    HELD(String) output = envelopes ? pass_through(state, data) : NULL;
    if (output && output->length) {
        reference_assign(sealed, value_string(string_retain(output)));
        reference_assign(encrypted_keys, value_array(array_retain(envelopes)));
        reference_assign(iv, value_string(TAKE(vector)));
    }
    array_release(envelopes);
    return output ? value_int((int64_t)output->length) : VALUE_FALSE;
}

bool php_openssl_open(String *data, Reference *output, String *envelope, Value private_key, String *algorithm,
                      String *iv) {
    if (!fits_library(data->length, "data") || !fits_library(envelope->length, "ekey")) return false;
    HELD(EVP_PKEY) key = private_key_or(private_key, 4, "Unable to coerce parameter 4 into a private key");
    const EVP_CIPHER *cipher = key ? envelope_cipher(algorithm, iv) : NULL;
    if (!cipher) return false;
    size_t iv_length = (size_t)EVP_CIPHER_get_iv_length(cipher);
    if (iv_length && iv->length != iv_length) return REFUSE("IV length is invalid");
    HELD(EVP_CIPHER_CTX) state = EVP_CIPHER_CTX_new();
    bool is_keyed =
        EVP_OpenInit(state, cipher, octets(envelope), (int)envelope->length, iv_length ? octets(iv) : NULL, key);
    HELD(String) opened = is_keyed ? pass_through(state, data) : NULL;
    return opened && opened->length && reference_assign(output, value_string(TAKE(opened)));
}
