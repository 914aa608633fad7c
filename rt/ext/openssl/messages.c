// rt/ext/openssl/messages.c: signed and encrypted messages in files, as PKCS #7 and as its successor, CMS.
#include "rt/ext/openssl/objects.h"
// It needs pem.h first.
#include <openssl/cms.h>

#include "openssl_stubs.h"

DEFINE_HELD(PKCS7, PKCS7_free)
DEFINE_HELD(CMS_ContentInfo, CMS_ContentInfo_free)

// What both formats share.

typedef struct Files {
    BIO *input, *output;
} Files;

static void close_files(Files *files) {
    BIO_free_all(files->input);
    BIO_free_all(files->output);
}

#define FILES(name) __attribute__((cleanup(close_files))) Files name = {0}

static bool open_files(Files *files, const String *input, const String *output) {
    return (files->input = bio_read_allowed(input, argument_at(1))) && (files->output = bio_write_allowed(output));
}

static bool open_files_or_warn(Files *files, const String *input, const String *output) {
    if (open_files(files, input, output)) return true;
    return files->input ? REFUSE("Error opening output file %s!", output->bytes)
                        : REFUSE("Error opening input file %s!", input->bytes);
}

// `path` may be NULL, for no file.
static bool open_optional(BIO **file, const String *path) { return !path || (*file = bio_write_allowed(path)); }

// Also winds the input back, to be read again for the body. `headers` may be NULL.
static bool write_headers(const Files *files, const Array *headers) {
    BIO_reset(files->input);
    ARRAY_FOR_EACH(entry, headers ? headers : &empty_array) {
        HELD(String) text = value_to_string(entry.value);
        if (has_thrown()) return false;
        if (entry.key.string) BIO_printf(files->output, "%s: ", entry.key.string->bytes);
        BIO_printf(files->output, "%s\n", text->bytes);
    }
    return true;
}

// One's own certificate and key, and those that go with them.
typedef struct Identity {
    X509 *certificate;
    EVP_PKEY *key;
    Certificates *others;
} Identity;

static void release_identity(Identity *identity) {
    X509_free(identity->certificate);
    EVP_PKEY_free(identity->key);
    certificates_free(identity->others);
}

#define IDENTITY(name) __attribute__((cleanup(release_identity))) Identity name = {0}

static bool read_signer(Identity *signer, Value certificate, Value key, const String *others_path) {
    openssl_enter();
    if (others_path && !(signer->others = certificates_in_file(others_path, 7))) return false;
    if (!(signer->key = private_key_from(key, NULL, 4))) return !has_thrown() && REFUSE("Error getting private key");
    return (signer->certificate = certificate_argument(certificate, 3));
}

static bool read_recipient(Identity *recipient, Value certificate, Value key) {
    openssl_enter();
    recipient->certificate = certificate_from(certificate, argument_at(3));
    if (!recipient->certificate) return !has_thrown() && REFUSE("X.509 Certificate cannot be retrieved");
    recipient->key = private_key_from(key.tag == TAG_NULL ? certificate : key, NULL, 4);
    return recipient->key || (!has_thrown() && REFUSE("Unable to get private key"));
}

// NULL on failure.
static const EVP_CIPHER *prepare_encryption(Certificates *recipients, Value certificates, Value algorithm) {
    if (!certificates_add(recipients, certificates, argument_at(3))) return NULL;
    const EVP_CIPHER *cipher =
        algorithm.tag == TAG_STRING ? cipher_named(algorithm.string->bytes) : cipher_numbered(algorithm.integer);
    if (!cipher) builtin_warning("Failed to get cipher");
    return cipher;
}

// What a signature is checked against, and where the results go.
typedef struct Verification {
    Certificates *untrusted;
    X509_STORE *store;
    BIO *input, *signature, *detached, *content, *structure;
} Verification;

static void end_verification(Verification *check) {
    certificates_free(check->untrusted);
    X509_STORE_free(check->store);
    BIO *files[] = {check->input, check->signature, check->detached, check->content, check->structure};
    for (size_t i = 0; i < LENGTH_OF(files); i++) BIO_free_all(files[i]);
}

#define VERIFICATION(name) __attribute__((cleanup(end_verification))) Verification name = {0}

static bool begin_verification(Verification *check, const String *input, const Array *ca_info,
                               const String *untrusted) {
    openssl_enter();
    return (!untrusted || (check->untrusted = certificates_in_file(untrusted, 5))) &&
           (check->store = store_from(ca_info, 4)) && (check->input = bio_read_allowed(input, argument_at(1)));
}

// It frees the list, which only borrows its certificates.
static bool save_signers(OWNED Certificates *signers, const String *path) {
    HELD(BIO) file = bio_write_allowed(path);
    bool is_saved = file || REFUSE("Signature OK, but cannot open %s for writing", path->bytes);
    for (int i = 0; is_saved && i < sk_X509_num(signers); i++)
        is_saved = PEM_write_bio_X509(file, sk_X509_value(signers, i)) || REFUSE("Failed to write signer %d", i);
    sk_X509_free(signers);
    return is_saved;
}

static bool give_contents(Reference *output, const Certificates *certificates, const STACK_OF(X509_CRL) * revocations) {
    Array *texts = certificates_to_pem(certificates);
    for (int i = 0; i < sk_X509_CRL_num(revocations); i++) {
        HELD(BIO) text = bio_in_memory();
        if (PEM_write_bio_X509_CRL(text, sk_X509_CRL_value(revocations, i)))
            array_append(texts, value_string(bio_contents(text)));
    }
    return reference_assign(output, value_array(texts));
}

// PKCS #7.

static bool write_pkcs7(const Files *files, PKCS7 *message, const Array *headers, BIO *body, int flags) {
    return write_headers(files, headers) &&
           (SMIME_write_PKCS7(files->output, message, body, flags) || REFUSE("Failed to write PKCS7 to file"));
}

bool php_openssl_pkcs7_sign(String *input, String *output, Value certificate, Value key, Array *headers, int64_t flags,
                            String *others) {
    IDENTITY(signer);
    FILES(files);
    if (!read_signer(&signer, certificate, key, others) || !open_files_or_warn(&files, input, output)) return false;
    HELD(PKCS7) message = PKCS7_sign(signer.certificate, signer.key, signer.others, files.input, (int)flags);
    return message ? write_pkcs7(&files, message, headers, files.input, (int)flags)
                   : REFUSE("Error creating PKCS7 structure!");
}

Value php_openssl_pkcs7_verify(String *input, int64_t flags, String *signers, Array *ca_info, String *untrusted,
                               String *content, String *structure) {
    VERIFICATION(check);
    HELD(PKCS7)
    message =
        begin_verification(&check, input, ca_info, untrusted) ? SMIME_read_PKCS7(check.input, &check.detached) : NULL;
    if (!message || !open_optional(&check.content, content) || !open_optional(&check.structure, structure))
        return value_int(-1);
    flags &= ~PKCS7_DETACHED;
    if (!PKCS7_verify(message, check.untrusted, check.store, check.detached, check.content, (int)flags))
        return VALUE_FALSE;
    if (signers && !save_signers(PKCS7_get0_signers(message, check.untrusted, (int)flags), signers))
        return value_int(-1);
    return value_bool(!structure || PEM_write_bio_PKCS7(check.structure, message) ||
                      REFUSE("Failed to write PKCS7 to file"));
}

bool php_openssl_pkcs7_encrypt(String *input, String *output, Value certificates, Array *headers, int64_t flags,
                               int64_t algorithm) {
    openssl_enter();
    FILES(files);
    HELD(Certificates) recipients = sk_X509_new_null();
    const EVP_CIPHER *cipher =
        open_files(&files, input, output) ? prepare_encryption(recipients, certificates, value_int(algorithm)) : NULL;
    HELD(PKCS7) message = cipher ? PKCS7_encrypt(recipients, files.input, cipher, (int)flags) : NULL;
    return message && write_pkcs7(&files, message, headers, files.input, (int)flags);
}

bool php_openssl_pkcs7_decrypt(String *input, String *output, Value certificate, Value key) {
    IDENTITY(recipient);
    FILES(files);
    if (!read_recipient(&recipient, certificate, key) || !open_files(&files, input, output)) return false;
    HELD(PKCS7) message = SMIME_read_PKCS7(files.input, NULL);
    return message && PKCS7_decrypt(message, recipient.key, recipient.certificate, files.output, PKCS7_DETACHED);
}

bool php_openssl_pkcs7_read(String *text, Reference *output) {
    openssl_enter();
    HELD(BIO) source = bio_over(text);
    HELD(PKCS7)
    message = reference_assign(output, value_array(array_empty())) ? PEM_read_bio_PKCS7(source, NULL, NULL, "") : NULL;
    if (message && PKCS7_type_is_signed(message) && message->d.sign)
        return give_contents(output, message->d.sign->cert, message->d.sign->crl);
    if (message && PKCS7_type_is_signedAndEnveloped(message) && message->d.signed_and_enveloped)
        return give_contents(output, message->d.signed_and_enveloped->cert, message->d.signed_and_enveloped->crl);
    return message;
}

// CMS.

static bool is_encoding(int64_t encoding) {
    return encoding >= CONSTANT_OPENSSL_ENCODING_DER && encoding <= CONSTANT_OPENSSL_ENCODING_PEM;
}

// `detached` may be NULL.
static CMS_ContentInfo *read_cms(BIO *source, int64_t encoding, BIO **detached) {
    switch (encoding) {
    case CONSTANT_OPENSSL_ENCODING_DER: return d2i_CMS_bio(source, NULL);
    case CONSTANT_OPENSSL_ENCODING_PEM: return PEM_read_bio_CMS(source, NULL, NULL, "");
    default: return SMIME_read_CMS(source, detached);
    }
}

static bool write_cms(const Files *files, CMS_ContentInfo *message, const Array *headers, int flags, int64_t encoding) {
    if (!is_encoding(encoding)) return REFUSE("Unknown OPENSSL encoding");
    if ((flags & CMS_PARTIAL) && !(flags & CMS_STREAM) && !CMS_final(message, files->input, NULL, (unsigned)flags))
        return false;
    if (!write_headers(files, encoding == CONSTANT_OPENSSL_ENCODING_SMIME ? headers : NULL)) return false;
    int (*write)(BIO *, CMS_ContentInfo *, BIO *, int) = encoding == CONSTANT_OPENSSL_ENCODING_DER ? i2d_CMS_bio_stream
                                                         : encoding == CONSTANT_OPENSSL_ENCODING_PEM
                                                             ? PEM_write_bio_CMS_stream
                                                             : SMIME_write_CMS;
    return write(files->output, message, files->input, flags) || REFUSE("Failed to write CMS to file");
}

static bool may_detach(int64_t flags, int64_t encoding) {
    return !(flags & CMS_DETACHED) || encoding != CONSTANT_OPENSSL_ENCODING_SMIME ||
           REFUSE("Detached signatures not possible with S/MIME encoding");
}

bool php_openssl_cms_sign(String *input, String *output, Value certificate, Value key, Array *headers, int64_t flags,
                          int64_t encoding, String *others) {
    IDENTITY(signer);
    FILES(files);
    if (!read_signer(&signer, certificate, key, others) || !may_detach(flags, encoding) ||
        !open_files_or_warn(&files, input, output))
        return false;
    HELD(CMS_ContentInfo)
    message = CMS_sign(signer.certificate, signer.key, signer.others, files.input, (unsigned)flags);
    return message ? write_cms(&files, message, headers, (int)flags, encoding)
                   : REFUSE("Error creating CMS structure!");
}

bool php_openssl_cms_verify(String *input, int64_t flags, String *signers, Array *ca_info, String *untrusted,
                            String *content, String *structure, String *signature, int64_t encoding) {
    VERIFICATION(check);
    if (!begin_verification(&check, input, ca_info, untrusted)) return false;
    bool is_apart = signature && (flags & CMS_DETACHED);
    if (is_apart && (!may_detach(flags, encoding) || !(check.signature = bio_read_allowed(signature, argument_at(8)))))
        return false;
    if (!is_encoding(encoding)) return REFUSE("Unknown encoding");
    HELD(CMS_ContentInfo) message = read_cms(is_apart ? check.signature : check.input, encoding, &check.detached);
    return message && open_optional(&check.content, content) && open_optional(&check.structure, structure) &&
           CMS_verify(message, check.untrusted, check.store, is_apart ? check.input : check.detached, check.content,
                      (unsigned)flags) &&
           (!signers || save_signers(CMS_get0_signers(message), signers)) &&
           (!structure || PEM_write_bio_CMS(check.structure, message) || REFUSE("Failed to write CMS to file"));
}

bool php_openssl_cms_encrypt(String *input, String *output, Value certificates, Array *headers, int64_t flags,
                             int64_t encoding, Value algorithm) {
    openssl_enter();
    FILES(files);
    HELD(Certificates) recipients = sk_X509_new_null();
    const EVP_CIPHER *cipher =
        open_files(&files, input, output) ? prepare_encryption(recipients, certificates, algorithm) : NULL;
    HELD(CMS_ContentInfo) message = cipher ? CMS_encrypt(recipients, files.input, cipher, (unsigned)flags) : NULL;
    return message && write_cms(&files, message, headers, (int)flags, encoding);
}

bool php_openssl_cms_decrypt(String *input, String *output, Value certificate, Value key, int64_t encoding) {
    IDENTITY(recipient);
    FILES(files);
    if (!read_recipient(&recipient, certificate, key) || !open_files(&files, input, output)) return false;
    if (!is_encoding(encoding)) throw_argument_error(CLASS(ValueError), 5, "must be an OPENSSL_ENCODING_* constant");
    HELD(CMS_ContentInfo) message = has_thrown() ? NULL : read_cms(files.input, encoding, NULL);
    return message && CMS_decrypt(message, recipient.key, recipient.certificate, NULL, files.output, 0);
}

bool php_openssl_cms_read(String *text, Reference *output) {
    openssl_enter();
    HELD(BIO) source = bio_over(text);
    HELD(CMS_ContentInfo)
    message = reference_assign(output, value_array(array_empty()))
                  ? read_cms(source, CONSTANT_OPENSSL_ENCODING_PEM, NULL)
                  : NULL;
    if (!message) return false;
    HELD(Certificates) certificates = CMS_get1_certs(message);
    STACK_OF(X509_CRL) *revocations = CMS_get1_crls(message);
    bool is_given = give_contents(output, certificates, revocations);
    sk_X509_CRL_pop_free(revocations, X509_CRL_free);
    return is_given;
}
