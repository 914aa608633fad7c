// rt/ext/phar/signature.c: signatures, which are plain digests or are made with a private key.
#include <openssl/err.h>
#include <openssl/pem.h>

#include "phar_stubs.h"
#include "rt/ext/hash/digest.h"
#include "rt/ext/openssl/library.h"
#include "rt/ext/phar/forms.h"
#include "rt/ext/standard/stream/wrapper.h"

const SignatureKind phar_signature_kinds[] = {{CONSTANT_Phar__MD5, "MD5", "md5", false},
                                              {CONSTANT_Phar__SHA1, "SHA-1", "sha1", false},
                                              {CONSTANT_Phar__SHA256, "SHA-256", "sha256", false},
                                              {CONSTANT_Phar__SHA512, "SHA-512", "sha512", false},
                                              {CONSTANT_Phar__OPENSSL, "OpenSSL", "sha1", true},
                                              {CONSTANT_Phar__OPENSSL_SHA256, "OpenSSL_SHA256", "sha256", true},
                                              {CONSTANT_Phar__OPENSSL_SHA512, "OpenSSL_SHA512", "sha512", true},
                                              {0}};

const SignatureKind *phar_signature_kind(int64_t number) {
    for (const SignatureKind *kind = phar_signature_kinds; kind->name; kind++)
        if (kind->number == number) return kind;
    return NULL;
}

static const Algorithm *algorithm_of(const SignatureKind *kind) {
    SCOPED String *name = string_from_c(kind->algorithm);
    return algorithm_named(name);
}

size_t phar_signature_size(const SignatureKind *kind) { return algorithm_of(kind)->size; }

static String *digest_of(const SignatureKind *kind, const Extent *extents, size_t count) {
    Digest digest;
    digest_start(&digest, algorithm_of(kind), &empty_array);
    for (size_t i = 0; i < count; i++)
        for (Piece piece = PIECES_OF(extents[i]); piece_step(&piece);) digest_add(&digest, piece.bytes, piece.length);
    return digest_finish_as_string(&digest, true);
}

// NULL if the text is no key of that sort. An empty passphrase keeps the library from asking for one.
static EVP_PKEY_CTX *context_for(const SignatureKind *kind, const String *pem, bool signs) {
    openssl_enter();
    BIO *source = BIO_new_mem_buf(pem->bytes, pem->length < INT_MAX ? (int)pem->length : 0);
    EVP_PKEY *key = (signs ? PEM_read_bio_PrivateKey : PEM_read_bio_PUBKEY)(source, NULL, NULL, "");
    EVP_PKEY_CTX *context = key ? EVP_PKEY_CTX_new(key, NULL) : NULL;
    BIO_free(source);
    EVP_PKEY_free(key);
    if (context && (signs ? EVP_PKEY_sign_init : EVP_PKEY_verify_init)(context) > 0 &&
        EVP_PKEY_CTX_set_signature_md(context, EVP_get_digestbyname(kind->algorithm)) > 0)
        return context;
    EVP_PKEY_CTX_free(context);
    ERR_clear_error();
    return NULL;
}

static bool verify_with_key(const Archive *archive, const SignatureKind *kind, const String *digest,
                            const String *signature) {
    SCOPED String *path = string_concat(archive->path, LITERAL(".pubkey"));
    Stream *file = stream_open(path, "rb", 0, NULL);
    SCOPED String *pem = file ? stream_read_all(file, UNLIMITED) : NULL;
    stream_close(file);
    if (!pem || !pem->length) return phar_fail("openssl public key could not be read");
    EVP_PKEY_CTX *context = context_for(kind, pem, false);
    if (!context) return phar_fail("openssl signature could not be verified");
    int result = EVP_PKEY_verify(context, (const unsigned char *)signature->bytes, signature->length,
                                 (const unsigned char *)digest->bytes, digest->length);
    EVP_PKEY_CTX_free(context);
    ERR_clear_error();
    return result == 1 || phar_fail("openssl signature could not be verified");
}

static String *sign_with_key(const Archive *archive, const SignatureKind *kind, const String *digest) {
    enum { LONGEST_SIGNATURE = 4096 };
    EVP_PKEY_CTX *context = archive->private_key ? context_for(kind, archive->private_key, true) : NULL;
    unsigned char bytes[LONGEST_SIGNATURE];
    size_t length = sizeof bytes;
    bool is_signed =
        context && EVP_PKEY_sign(context, bytes, &length, (const unsigned char *)digest->bytes, digest->length) > 0;
    EVP_PKEY_CTX_free(context);
    if (!is_signed) phar_fail("unable to write phar \"%s\" with requested openssl signature", archive->path->bytes);
    return is_signed ? string_new((const char *)bytes, length) : NULL;
}

static bool keep(Archive *archive, const SignatureKind *kind, OWNED String *signature) {
    if (!signature) return false;
    string_release(archive->signature);
    archive->signature = signature;
    archive->signature_kind = kind->number;
    return true;
}

bool archive_verify(Archive *archive, uint32_t number, String *signature, const Extent *extents, size_t count) {
    const SignatureKind *kind = phar_signature_kind(number);
    if (!kind) return phar_fail("broken or unsupported signature");
    SCOPED String *digest = digest_of(kind, extents, count);
    bool is_right = kind->has_key ? verify_with_key(archive, kind, digest, signature)
                                  : string_equals(digest, signature) || phar_fail("broken signature");
    return is_right && keep(archive, kind, string_retain(signature));
}

bool archive_sign(Archive *archive, const Extent *extents, size_t count) {
    const SignatureKind *kind =
        phar_signature_kind(archive->signature_kind ? archive->signature_kind : CONSTANT_Phar__SHA256);
    SCOPED String *digest = digest_of(kind, extents, count);
    return keep(archive, kind, kind->has_key ? sign_with_key(archive, kind, digest) : string_retain(digest));
}

// The member has the kind, the length and the signature.
enum { MEMBER_HEADER = 8 };

bool archive_verify_member(Archive *archive, const String *contents, const Extent *extents, size_t count) {
    if (contents->length <= MEMBER_HEADER) return phar_fail("broken signature");
    SCOPED String *signature = string_new(contents->bytes + MEMBER_HEADER, contents->length - MEMBER_HEADER);
    return archive_verify(archive, (uint32_t)load_little(contents->bytes, 4), signature, extents, count);
}

Member *archive_signature_member(Archive *archive, const Extent *extents, size_t count) {
    if (!archive_sign(archive, extents, count)) return NULL;
    Store *store = store_scratch();
    store_add_number(store, archive->signature_kind, 4);
    store_add_number(store, archive->signature->length, 4);
    store_add_string(store, archive->signature);
    Member *member = member_new(LITERAL(SIGNATURE_ENTRY), false);
    archive_fill(archive, member, store_rest(store, 0));
    store_release(store);
    return member;
}
