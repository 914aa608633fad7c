// rt/ext/openssl/library.h: what all code that calls OpenSSL shares: its start, its errors, its files and its objects.
//
// OpenSSL reads no configuration, so nothing on the machine can make it load a module. Its errors stay in its own queue
// until the next builtin begins, and then move to the request's, which openssl_error_string() reads.
#pragma once

#include <openssl/bio.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include "rt/ext/api.h"

#undef string_to_hex  // an old name of the library's, and a function of the runtime's

// Call it before anything of OpenSSL's, in each builtin. It leaves the library's queue of errors empty.
void openssl_enter(void);

// `HELD(X509) certificate = ...` declares a pointer that is freed at the end of its block. It may be NULL.
#define HELD(Type) __attribute__((cleanup(drop_##Type))) Type *
#define DEFINE_HELD(Type, free)                          \
    static inline UNUSED void drop_##Type(Type **held) { \
        if (*held) free(*held);                          \
    }
// Gives up a held pointer.
#define TAKE(held)                        \
    __extension__({                       \
        __typeof__(held) taken_ = (held); \
        (held) = NULL;                    \
        taken_;                           \
    })

typedef STACK_OF(X509) Certificates;
INLINE void certificates_free(Certificates *list) { sk_X509_pop_free(list, X509_free); }

DEFINE_HELD(String, string_release)
DEFINE_HELD(BIO, BIO_free_all)
DEFINE_HELD(BIGNUM, BN_clear_free)
DEFINE_HELD(X509, X509_free)
DEFINE_HELD(X509_STORE, X509_STORE_free)
DEFINE_HELD(Certificates, certificates_free)
DEFINE_HELD(EVP_PKEY, EVP_PKEY_free)
DEFINE_HELD(EVP_PKEY_CTX, EVP_PKEY_CTX_free)
DEFINE_HELD(EVP_MD_CTX, EVP_MD_CTX_free)
DEFINE_HELD(EVP_CIPHER_CTX, EVP_CIPHER_CTX_free)

INLINE unsigned char *octets(const String *string) { return (unsigned char *)string->bytes; }
// Warns, and gives false.
#define REFUSE(...) (builtin_warning(__VA_ARGS__), false)
// The library counts in ints. False after throwing.
bool fits_library(size_t length, const char *name);
// Borrowed; undefined if it is missing. `options` may be NULL.
Value option_in(const Array *options, const char *name);
// The same, but NULL unless it is a string.
String *text_in(const Array *options, const char *name);

// Algorithms last as long as the process. Each is NULL if there is none.
const EVP_CIPHER *cipher_named(const char *name);
const EVP_CIPHER *cipher_numbered(int64_t number);  // by an OPENSSL_CIPHER_ constant
const EVP_MD *digest_named(const char *name);
const EVP_MD *digest_numbered(int64_t number);  // by an OPENSSL_ALGO_ constant

// Reads the string, which must outlive it.
BIO *bio_over(const String *text);
BIO *bio_in_memory(void);
// What was written to one in memory.
String *bio_contents(BIO *memory);
// A file, which may be shipped, whatever open_basedir says. NULL on failure.
BIO *bio_read_file(const char *path);
BIO *bio_write_file(const char *path);

// Where a path came from, for messages.
typedef struct Origin {
    uint32_t position;   // of an argument, from 1; or zero for an option of a stream
    const char *option;  // may be NULL
    bool is_item;        // of a list
} Origin;

INLINE Origin argument_at(uint32_t position) { return (Origin){.position = position}; }
// False after warning or throwing, if it has a null byte or open_basedir forbids it.
bool path_is_allowed(const char *path, size_t length, Origin origin);
// Warns with the absolute path, and gives false.
bool refuse_path(const char *complaint, const String *path);
// For a path that the program gave. NULL on failure.
BIO *bio_read_allowed(const String *path, Origin origin);
BIO *bio_write_allowed(const String *path);
// The text itself, which must outlive it, or the file that it names as "file://path". NULL on failure.
BIO *bio_of_text_or_file(const String *text, Origin origin);
// These write what is in memory to a file. The second warns on failure.
bool bio_copy(BIO *memory, BIO *file);
bool bio_save(BIO *memory, const String *path);
