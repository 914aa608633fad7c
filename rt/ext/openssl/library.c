#include "rt/ext/openssl/library.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>

#include "openssl_stubs.h"
#include "rt/core/files/place.h"
#include "rt/core/memory/outside.h"
#include "rt/ext/standard/stream/plain.h"

// The latest ones, as a ring.
enum { KEPT_ERRORS = ERR_NUM_ERRORS - 1 };
static PER_REQUEST struct {
    unsigned long codes[KEPT_ERRORS];
    size_t added, taken;
} errors;

static void *allocate(size_t size, UNUSED const char *file, UNUSED int line) { return outside_resize(NULL, size); }
static void *reallocate(void *block, size_t size, UNUSED const char *file, UNUSED int line) {
    return outside_resize(block, size);
}

// The library takes these only before its first allocation.
__attribute__((constructor)) static void choose_allocator(void) {
    CRYPTO_set_mem_functions(allocate, reallocate, NULL);
}

// Also undoes what an earlier request has left in the library.
static void start(void) {
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_ATEXIT, NULL);
    ERR_clear_error();
    ASN1_STRING_set_default_mask(B_ASN1_UTF8STRING);
}

void openssl_enter(void) {
    static PER_REQUEST bool is_started;
    if (!is_started) start();
    is_started = true;
    for (unsigned long code; (code = ERR_get_error());) errors.codes[errors.added++ % KEPT_ERRORS] = code;
}

Value php_openssl_error_string(void) {
    openssl_enter();
    if (errors.taken == errors.added) return VALUE_FALSE;
    if (errors.added - errors.taken > KEPT_ERRORS) errors.taken = errors.added - KEPT_ERRORS;
    char text[256];
    ERR_error_string_n(errors.codes[errors.taken++ % KEPT_ERRORS], text, sizeof text);
    return value_from_c(text);
}

Value compute_OPENSSL_VERSION_TEXT(void) { return value_from_c(OPENSSL_VERSION_TEXT); }
Value compute_OPENSSL_VERSION_NUMBER(void) { return value_int(OPENSSL_VERSION_NUMBER); }

bool fits_library(size_t length, const char *name) {
    if (length <= INT_MAX - 2 * EVP_MAX_BLOCK_LENGTH) return true;
    throw_error(CLASS(ValueError), "%s is too long", name);
    return false;
}

Value option_in(const Array *options, const char *name) {
    const Value *found = options ? array_find_c(options, name) : NULL;
    return found ? value_deref(*found) : VALUE_UNDEFINED;
}

String *text_in(const Array *options, const char *name) {
    Value found = option_in(options, name);
    return found.tag == TAG_STRING ? found.string : NULL;
}

// Algorithms. Fetching one from its provider takes longer than encrypting a cookie, so each is fetched once.

typedef struct Fetched {
    struct Fetched *next;
    void *algorithm;
    char name[];
} Fetched;

static void *fetch_once(Fetched **known, const char *name, void *(*fetch)(const char *name)) {
    for (const Fetched *entry = *known; entry; entry = entry->next)
        if (strcasecmp(entry->name, name) == 0) return entry->algorithm;
    ERR_set_mark();
    void *algorithm = fetch(name);
    ERR_pop_to_mark();
    Fetched *entry = algorithm ? malloc(sizeof(Fetched) + strlen(name) + 1) : NULL;
    if (!entry) return NULL;
    *entry = (Fetched){*known, algorithm};
    strcpy(entry->name, name);
    return (*known = entry)->algorithm;
}

// The library would take "a:b" for "a", and so have no end of names.
static void *fetch_cipher(const char *name) { return strchr(name, ':') ? NULL : EVP_CIPHER_fetch(NULL, name, NULL); }
static void *fetch_digest(const char *name) { return strchr(name, ':') ? NULL : EVP_MD_fetch(NULL, name, NULL); }

// One of the legacy provider is known by name, and fails when it is used.
const EVP_CIPHER *cipher_named(const char *name) {
    static PER_PROCESS_ZEROED Fetched *known;
    const EVP_CIPHER *cipher = fetch_once(&known, name, fetch_cipher);
    return cipher ? cipher : EVP_get_cipherbyname(name);
}

const EVP_MD *digest_named(const char *name) {
    static PER_PROCESS_ZEROED Fetched *known;
    const EVP_MD *digest = fetch_once(&known, name, fetch_digest);
    return digest ? digest : EVP_get_digestbyname(name);
}

const EVP_CIPHER *cipher_numbered(int64_t number) {
    static const char *const names[] = {
        [CONSTANT_OPENSSL_CIPHER_RC2_40] = "RC2-40-CBC",       [CONSTANT_OPENSSL_CIPHER_RC2_128] = "RC2-CBC",
        [CONSTANT_OPENSSL_CIPHER_RC2_64] = "RC2-64-CBC",       [CONSTANT_OPENSSL_CIPHER_DES] = "DES-CBC",
        [CONSTANT_OPENSSL_CIPHER_3DES] = "DES-EDE3-CBC",       [CONSTANT_OPENSSL_CIPHER_AES_128_CBC] = "AES-128-CBC",
        [CONSTANT_OPENSSL_CIPHER_AES_192_CBC] = "AES-192-CBC", [CONSTANT_OPENSSL_CIPHER_AES_256_CBC] = "AES-256-CBC"};
    return (uint64_t)number < LENGTH_OF(names) ? cipher_named(names[number]) : NULL;
}

const EVP_MD *digest_numbered(int64_t number) {
    static const char *const names[] = {
        [CONSTANT_OPENSSL_ALGO_SHA1] = "SHA1",     [CONSTANT_OPENSSL_ALGO_MD5] = "MD5",
        [CONSTANT_OPENSSL_ALGO_MD4] = "MD4",       [CONSTANT_OPENSSL_ALGO_SHA224] = "SHA224",
        [CONSTANT_OPENSSL_ALGO_SHA256] = "SHA256", [CONSTANT_OPENSSL_ALGO_SHA384] = "SHA384",
        [CONSTANT_OPENSSL_ALGO_SHA512] = "SHA512", [CONSTANT_OPENSSL_ALGO_RMD160] = "RIPEMD160"};
    return (uint64_t)number < LENGTH_OF(names) && names[number] ? digest_named(names[number]) : NULL;
}

// Files.

BIO *bio_over(const String *text) {
    return BIO_new_mem_buf(text->bytes, text->length > INT_MAX ? 0 : (int)text->length);
}
BIO *bio_in_memory(void) { return BIO_new(BIO_s_mem()); }

String *bio_contents(BIO *memory) {
    char *bytes = NULL;
    long length = BIO_get_mem_data(memory, &bytes);
    return length > 0 ? string_new(bytes, (size_t)length) : string_empty();
}

static BIO *fail_to_open(void) {
    int error = errno;
    ERR_raise(ERR_LIB_SYS, error);
    ERR_raise(ERR_LIB_BIO, error == ENOENT ? BIO_R_NO_SUCH_FILE : ERR_R_SYS_LIB);
    return NULL;
}

// A shipped file is not copied out, since it may be a private key, and there may be nowhere to write.
BIO *bio_read_file(const char *path) {
    Place place;
    if (!place_find(&place, path, PLACE_FOLLOWING)) return fail_to_open();
    if (place.layer == LAYER_REAL) return BIO_new_file(place_native_path(&place), PLATFORM_IS_WINDOWS ? "rb" : "rbe");
    HELD(String) contents = disk_read_file(path);
    if (!contents) return fail_to_open();
    BIO *memory = bio_in_memory();
    size_t written;
    BIO_write_ex(memory, contents->bytes, contents->length, &written);
    BIO_set_mem_eof_return(memory, 0);
    BIO_set_flags(memory, BIO_FLAGS_NONCLEAR_RST);
    return memory;
}

BIO *bio_write_file(const char *path) {
    request_note_outside();
    HELD(String) real = disk_system_path(path, true);
    return real ? BIO_new_file(real->bytes, "wbe") : fail_to_open();
}

bool path_is_allowed(const char *path, size_t length, Origin origin) {
    static const char problem[] = "must not contain any null bytes";
    if (strlen(path) == length) return !length || basedir_allows(path);
    if (!origin.position)
        return REFUSE("Path for %s %s %s", origin.option, origin.is_item ? "array item" : "option", problem);
    HELD(String) option = origin.option ? string_format("option %s ", origin.option) : string_empty();
    throw_argument_error(CLASS(ValueError), origin.position, "%s%s%s", option->bytes,
                         origin.is_item ? "array item " : "", problem);
    return false;
}

bool refuse_path(const char *complaint, const String *path) {
    HELD(String) absolute = path->length ? disk_absolute_path(path->bytes) : NULL;
    return REFUSE("%s %s", complaint, (absolute ? absolute : path)->bytes);
}

BIO *bio_read_allowed(const String *path, Origin origin) {
    return path_is_allowed(path->bytes, path->length, origin) ? bio_read_file(path->bytes) : NULL;
}

BIO *bio_write_allowed(const String *path) { return basedir_allows(path->bytes) ? bio_write_file(path->bytes) : NULL; }

BIO *bio_of_text_or_file(const String *text, Origin origin) {
    size_t start = strlen("file://");
    if (text->length <= start || memcmp(text->bytes, "file://", start) != 0) return bio_over(text);
    return path_is_allowed(text->bytes + start, text->length - start, origin) ? bio_read_file(text->bytes + start)
                                                                              : NULL;
}

bool bio_copy(BIO *memory, BIO *file) {
    char *bytes;
    long length = BIO_get_mem_data(memory, &bytes);
    return BIO_write_ex(file, bytes, (size_t)length, &(size_t){0}) && BIO_flush(file) > 0;
}

bool bio_save(BIO *memory, const String *path) {
    if (!basedir_allows(path->bytes)) return false;
    HELD(BIO) file = bio_write_file(path->bytes);
    if (!file) return refuse_path("Error opening file", path);
    return bio_copy(memory, file) || refuse_path("Error writing to file", path);
}
