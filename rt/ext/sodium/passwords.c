// rt/ext/sodium/passwords.c: keys and hashes from passwords, by Argon2 and scrypt.
#include "rt/ext/sodium/library.h"

static bool is_positive(int64_t number, uint32_t position) {
    return number > 0 || nacl_refuse(position, "must be greater than 0");
}

// The limit of memory is the argument after that of operations.
static bool are_limits(int64_t operations, int64_t memory, uint32_t position) {
    return is_positive(operations, position) && is_positive(memory, position + 1);
}

static bool is_at_least(int64_t number, uint32_t position, int least) {
    if (number < least)
        throw_argument_error(CLASS(SodiumException), position, "must be greater than or equal to %d", least);
    return number >= least;
}

static bool are_enough_for_argon2(int64_t operations, int64_t memory, uint32_t position) {
    return is_at_least(operations, position, crypto_pwhash_OPSLIMIT_MIN) &&
           is_at_least(memory, position + 1, crypto_pwhash_MEMLIMIT_MIN);
}

static bool are_enough_for_scrypt(int64_t operations, int64_t memory, uint32_t position) {
    return is_at_least(operations, position, crypto_pwhash_scryptsalsa208sha256_OPSLIMIT_INTERACTIVE) &&
           is_at_least(memory, position + 1, crypto_pwhash_scryptsalsa208sha256_MEMLIMIT_INTERACTIVE);
}

static void warn_if_empty(const String *password) {
    if (!password->length) raise_warning("empty password");
}

String *php_sodium_crypto_pwhash(int64_t length, String *password, String *salt, int64_t opslimit, int64_t memlimit,
                                 int64_t algo) {
    if (!is_positive(length, 1)) return NULL;
    if (length >= UINT32_MAX) return nacl_refuse(1, "is too large");
    if (!are_limits(opslimit, memlimit, 4)) return NULL;
    if (algo != crypto_pwhash_ALG_ARGON2I13 && algo != crypto_pwhash_ALG_ARGON2ID13)
        return nacl_fail("unsupported password hashing algorithm");
    warn_if_empty(password);
    if (!HAS_SIZE(salt, 3, PWHASH_SALTBYTES) || !are_enough_for_argon2(opslimit, memlimit, 4)) return NULL;
    String *key = nacl_output((size_t)length);
    return nacl_result(key, crypto_pwhash(BYTES(key), key->length, password->bytes, password->length, BYTES(salt),
                                          (uint64_t)opslimit, (size_t)memlimit, (int)algo));
}

String *php_sodium_crypto_pwhash_str(String *password, int64_t opslimit, int64_t memlimit) {
    if (!are_limits(opslimit, memlimit, 2)) return NULL;
    warn_if_empty(password);
    if (!are_enough_for_argon2(opslimit, memlimit, 2)) return NULL;
    String *hash = nacl_output(crypto_pwhash_STRBYTES);
    hash = nacl_result(
        hash, crypto_pwhash_str(hash->bytes, password->bytes, password->length, (uint64_t)opslimit, (size_t)memlimit));
    return hash ? string_resize(hash, strlen(hash->bytes)) : NULL;
}

bool php_sodium_crypto_pwhash_str_verify(String *hash, String *password) {
    warn_if_empty(password);
    nacl_start();
    return crypto_pwhash_str_verify(hash->bytes, password->bytes, password->length) == 0;
}

bool php_sodium_crypto_pwhash_str_needs_rehash(String *password, int64_t opslimit, int64_t memlimit) {
    return crypto_pwhash_str_needs_rehash(password->bytes, (uint64_t)opslimit, (size_t)memlimit) != 0;
}

String *php_sodium_crypto_pwhash_scryptsalsa208sha256(int64_t length, String *password, String *salt, int64_t opslimit,
                                                      int64_t memlimit) {
    if (!is_positive((uint64_t)length > crypto_pwhash_scryptsalsa208sha256_BYTES_MAX ? 0 : length, 1)) return NULL;
    if (!are_limits(opslimit, memlimit, 4)) return NULL;
    warn_if_empty(password);
    if (!HAS_SIZE(salt, 3, PWHASH_SCRYPTSALSA208SHA256_SALTBYTES) || !are_enough_for_scrypt(opslimit, memlimit, 4))
        return NULL;
    String *key = nacl_output((size_t)length);
    return nacl_result(key,
                       crypto_pwhash_scryptsalsa208sha256(BYTES(key), key->length, password->bytes, password->length,
                                                          BYTES(salt), (uint64_t)opslimit, (size_t)memlimit));
}

enum { SCRYPT_HASH_LENGTH = crypto_pwhash_scryptsalsa208sha256_STRBYTES - 1 };

String *php_sodium_crypto_pwhash_scryptsalsa208sha256_str(String *password, int64_t opslimit, int64_t memlimit) {
    if (!are_limits(opslimit, memlimit, 2)) return NULL;
    warn_if_empty(password);
    if (!are_enough_for_scrypt(opslimit, memlimit, 2)) return NULL;
    String *hash = nacl_output(SCRYPT_HASH_LENGTH);
    return nacl_result(hash, crypto_pwhash_scryptsalsa208sha256_str(hash->bytes, password->bytes, password->length,
                                                                    (uint64_t)opslimit, (size_t)memlimit));
}

bool php_sodium_crypto_pwhash_scryptsalsa208sha256_str_verify(String *hash, String *password) {
    warn_if_empty(password);
    if (hash->length != SCRYPT_HASH_LENGTH) raise_warning("wrong size for the hashed password");
    nacl_start();
    return crypto_pwhash_scryptsalsa208sha256_str_verify(hash->bytes, password->bytes, password->length) == 0;
}
