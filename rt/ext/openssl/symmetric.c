// rt/ext/openssl/symmetric.c: ciphers, digests and random bytes.
#include <limits.h>
#include <openssl/rand.h>

#include "openssl_stubs.h"
#include "rt/ext/openssl/library.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

// One encryption or decryption.
typedef struct Job {
    const EVP_CIPHER *cipher;
    bool encrypts;
    int64_t options;
    const String *key, *iv, *associated;
    const String *tag;  // to check; may be NULL
    int tag_length;
} Job;

static bool has_mode(const Job *job, int mode) { return EVP_CIPHER_get_mode(job->cipher) == mode; }

// PHP does not count SIV, which so takes no associated data and gives no tag.
static bool authenticates(const Job *job) {
    return (EVP_CIPHER_get_flags(job->cipher) & EVP_CIPH_FLAG_AEAD_CIPHER) && !has_mode(job, EVP_CIPH_SIV_MODE);
}

// Padded with zeros, where it is shorter than `length`.
static String *at_least(const String *bytes, size_t length) {
    if (bytes->length >= length) return string_retain((String *)bytes);
    String *padded = string_allocate(length);
    memset(mempcpy(padded->bytes, bytes->bytes, bytes->length), 0, length - bytes->length);
    return padded;
}

static bool fit_iv(EVP_CIPHER_CTX *state, const Job *job) {
    size_t given = job->iv->length, wanted = (size_t)EVP_CIPHER_get_iv_length(job->cipher);
    // CCM starts with another length than the one that it reports.
    if (given == wanted && !has_mode(job, EVP_CIPH_CCM_MODE)) return true;
    if (authenticates(job))
        return (given && given <= INT_MAX &&
                EVP_CIPHER_CTX_ctrl(state, EVP_CTRL_AEAD_SET_IVLEN, (int)given, NULL) == 1) ||
               REFUSE("Setting of IV length for AEAD mode failed");
    if (given > wanted)
        builtin_warning(
            "IV passed is %zu bytes long which is longer than the %zu expected by selected cipher, truncating", given,
            wanted);
    else if (given)
        builtin_warning(
            "IV passed is only %zu bytes long, cipher expects an IV of precisely %zu bytes, padding with \\0", given,
            wanted);
    else if (job->encrypts)
        builtin_warning("Using an empty Initialization Vector (iv) is potentially insecure and not recommended");
    return true;
}

static bool fit_tag(EVP_CIPHER_CTX *state, const Job *job) {
    bool needs_length = has_mode(job, EVP_CIPH_OCB_MODE) || (job->encrypts && has_mode(job, EVP_CIPH_CCM_MODE));
    if (needs_length && EVP_CIPHER_CTX_ctrl(state, EVP_CTRL_AEAD_SET_TAG, job->tag_length, NULL) <= 0)
        return REFUSE("Setting tag length for AEAD cipher failed");
    if (!job->tag || !job->tag_length) return true;
    if (!authenticates(job))
        builtin_warning("The tag cannot be used because the cipher algorithm does not support AEAD");
    return !authenticates(job) ||
           EVP_CIPHER_CTX_ctrl(state, EVP_CTRL_AEAD_SET_TAG, job->tag_length, octets(job->tag)) > 0 ||
           REFUSE("Setting tag for AEAD cipher decryption failed");
}

// A cipher whose keys have one length takes the start of a longer one.
static bool fit_key(EVP_CIPHER_CTX *state, const Job *job) {
    int given = (int)job->key->length, wanted = EVP_CIPHER_get_key_length(job->cipher);
    if (given > wanted) EVP_CIPHER_CTX_set_key_length(state, given);
    return given >= wanted || !(job->options & CONSTANT_OPENSSL_DONT_ZERO_PAD_KEY) ||
           EVP_CIPHER_CTX_set_key_length(state, given) > 0 ||
           REFUSE("Key length cannot be set for the cipher algorithm");
}

static bool begin(EVP_CIPHER_CTX *state, const Job *job) {
    if (!EVP_CipherInit_ex(state, job->cipher, NULL, NULL, NULL, job->encrypts) || !fit_iv(state, job) ||
        !fit_tag(state, job) || !fit_key(state, job))
        return false;
    HELD(String) key = at_least(job->key, (size_t)EVP_CIPHER_get_key_length(job->cipher));
    HELD(String) iv = at_least(job->iv, (size_t)EVP_CIPHER_get_iv_length(job->cipher));
    return EVP_CipherInit_ex(state, NULL, NULL, octets(key), octets(iv), job->encrypts) &&
           (!(job->options & CONSTANT_OPENSSL_ZERO_PADDING) || EVP_CIPHER_CTX_set_padding(state, false));
}

static bool announce(EVP_CIPHER_CTX *state, const Job *job, const String *input) {
    int count;
    if (has_mode(job, EVP_CIPH_CCM_MODE) && !EVP_CipherUpdate(state, NULL, &count, NULL, (int)input->length))
        return REFUSE("Setting of data length failed");
    return !authenticates(job) ||
           EVP_CipherUpdate(state, NULL, &count, octets(job->associated), (int)job->associated->length) ||
           REFUSE("Setting of additional application data failed");
}

// NULL on failure.
static String *run(EVP_CIPHER_CTX *state, const Job *job, const String *input) {
    if (!begin(state, job) || !announce(state, job, input)) return NULL;
    HELD(String) output = string_allocate(input->length + EVP_MAX_BLOCK_LENGTH);
    int count, last = 0;
    bool is_single_step = !job->encrypts && has_mode(job, EVP_CIPH_CCM_MODE);
    if (!EVP_CipherUpdate(state, octets(output), &count, octets(input), (int)input->length) ||
        (!is_single_step && !EVP_CipherFinal_ex(state, octets(output) + count, &last)))
        return NULL;
    return string_resize(TAKE(output), (size_t)count + (size_t)last);
}

static const EVP_CIPHER *cipher_argument(const String *name) {
    openssl_enter();
    const EVP_CIPHER *cipher = cipher_named(name->bytes);
    if (!cipher) builtin_warning("Unknown cipher algorithm");
    return cipher;
}

static bool all_fit(const String *data, const String *key, const String *associated) {
    return fits_library(data->length, "data") && fits_library(key->length, "password") &&
           fits_library(associated->length, "aad");
}

static bool give_tag(EVP_CIPHER_CTX *state, const Job *job, Reference *tag) {
    if (!authenticates(job)) return reference_assign(tag, VALUE_NULL);
    if (!tag) return REFUSE("A tag should be provided when using AEAD mode");
    char bytes[EVP_MAX_BLOCK_LENGTH];
    if (job->tag_length <= 0 || job->tag_length > (int)sizeof bytes ||
        EVP_CIPHER_CTX_ctrl(state, EVP_CTRL_AEAD_GET_TAG, job->tag_length, bytes) != 1)
        return REFUSE("Retrieving verification tag failed");
    return reference_assign(tag, value_from_bytes(bytes, (size_t)job->tag_length));
}

Value php_openssl_encrypt(String *data, String *algorithm, String *key, int64_t options, String *iv, Reference *tag,
                          String *associated, int64_t tag_length) {
    if (!all_fit(data, key, associated) || !fits_library(tag_length < 0 ? 0 : (size_t)tag_length, "tag_len"))
        return VALUE_FALSE;
    Job job = {cipher_argument(algorithm),           true, options, key, iv, associated, NULL,
               tag_length < 0 ? -1 : (int)tag_length};
    if (!job.cipher) return VALUE_FALSE;
    HELD(EVP_CIPHER_CTX) state = EVP_CIPHER_CTX_new();
    HELD(String) output = run(state, &job, data);
    if (!output || !give_tag(state, &job, tag)) return VALUE_FALSE;
    return value_string(options & CONSTANT_OPENSSL_RAW_DATA ? TAKE(output) : php_base64_encode(output));
}

Value php_openssl_decrypt(String *data, String *algorithm, String *key, int64_t options, String *iv, String *tag,
                          String *associated) {
    if (!algorithm->length) throw_argument_error(CLASS(ValueError), 2, "must not be empty");
    if (has_thrown() || !all_fit(data, key, associated) || (tag && !fits_library(tag->length, "tag")))
        return VALUE_FALSE;
    Job job = {cipher_argument(algorithm), false, options, key, iv, associated, tag, tag ? (int)tag->length : 0};
    if (!job.cipher) return VALUE_FALSE;
    HELD(String)
    input = options & CONSTANT_OPENSSL_RAW_DATA ? string_retain(data) : php_base64_decode(data, false).string;
    HELD(EVP_CIPHER_CTX) state = EVP_CIPHER_CTX_new();
    return value_string_or_false(run(state, &job, input));
}

static Value measure_cipher(const String *name, int (*measure)(const EVP_CIPHER *cipher)) {
    if (!name->length) throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    const EVP_CIPHER *cipher = name->length ? cipher_argument(name) : NULL;
    return cipher ? value_int(measure(cipher)) : VALUE_FALSE;
}

Value php_openssl_cipher_iv_length(String *name) { return measure_cipher(name, EVP_CIPHER_get_iv_length); }
Value php_openssl_cipher_key_length(String *name) { return measure_cipher(name, EVP_CIPHER_get_key_length); }

static const EVP_MD *digest_argument(const char *name) {
    openssl_enter();
    const EVP_MD *digest = digest_named(name);
    if (!digest) builtin_warning("Unknown digest algorithm");
    return digest;
}

Value php_openssl_digest(String *data, String *algorithm, bool binary) {
    const EVP_MD *digest = digest_argument(algorithm->bytes);
    unsigned char sum[EVP_MAX_MD_SIZE];
    unsigned length;
    if (!digest || !EVP_Digest(data->bytes, data->length, sum, &length, digest, NULL)) return VALUE_FALSE;
    return value_string(binary ? string_new((char *)sum, length) : string_to_hex(sum, length));
}

Value php_openssl_pbkdf2(String *password, String *salt, int64_t length, int64_t iterations, String *algorithm) {
    if (length <= 0) throw_argument_error(CLASS(ValueError), 3, "must be greater than 0");
    if (has_thrown() || !fits_library(password->length, "password") || !fits_library(salt->length, "salt") ||
        !fits_library((size_t)length, "key") || iterations < 0 || !fits_library((size_t)iterations, "iterations"))
        return VALUE_FALSE;
    const EVP_MD *digest = digest_argument(algorithm->length ? algorithm->bytes : "sha1");
    HELD(String) key = string_allocate((size_t)length);
    bool is_derived = digest && PKCS5_PBKDF2_HMAC(password->bytes, (int)password->length, octets(salt),
                                                  (int)salt->length, (int)iterations, digest, (int)length, octets(key));
    return value_string_or_false(is_derived ? TAKE(key) : NULL);
}

String *php_openssl_random_pseudo_bytes(int64_t length, Reference *is_strong) {
    openssl_enter();
    if (length <= 0) throw_argument_error(CLASS(ValueError), 1, "must be greater than 0");
    if (length > INT_MAX) throw_argument_error(CLASS(ValueError), 1, "must be less than or equal to %d", INT_MAX);
    if (has_thrown()) return NULL;
    HELD(String) bytes = string_allocate((size_t)length);
    if (RAND_bytes(octets(bytes), (int)length) <= 0) throw_error(CLASS(Exception), "Error reading from source device");
    return !has_thrown() && reference_assign(is_strong, VALUE_TRUE) ? TAKE(bytes) : NULL;
}

// Lists of algorithms.

static void list_any_digest(const OBJ_NAME *name, void *names) { array_append(names, value_from_c(name->name)); }
static void list_digest(const OBJ_NAME *name, void *names) {
    if (!name->alias) list_any_digest(name, names);
}

Array *php_openssl_get_md_methods(bool aliases) {
    openssl_enter();
    OPENSSL_init_crypto(OPENSSL_INIT_ADD_ALL_DIGESTS, NULL);
    Array *names = array_new(0);
    OBJ_NAME_do_all_sorted(OBJ_NAME_TYPE_MD_METH, aliases ? list_any_digest : list_digest, names);
    return names;
}

static void list_name(const char *name, void *names) {
    HELD(String) given = string_from_c(name);
    array_append(names, value_string(string_lower(given)));
}

static void list_cipher(EVP_CIPHER *cipher, void *names) { list_name(EVP_CIPHER_get0_name(cipher), names); }
static void list_aliases(EVP_CIPHER *cipher, void *names) { EVP_CIPHER_names_do_all(cipher, list_name, names); }

Array *php_openssl_get_cipher_methods(bool aliases) {
    openssl_enter();
    Reference *names = reference_new(value_array(array_new(0)));
    EVP_CIPHER_do_all_provided(NULL, aliases ? list_aliases : list_cipher, names->value.array);
    php_sort(names, CONSTANT_SORT_STRING);
    return value_unwrap(value_reference(names)).array;
}
