#include "rt/ext/openssl/objects.h"

#include "openssl_stubs.h"
#include "rt/core/files/disk.h"
#include "rt/ext/openssl/trust.h"

typedef struct Wrapped {
    void *pointer;
    bool is_private;
} Wrapped;

static void *pointer_of(Object *object) { return NATIVE(Wrapped, object)->pointer; }
static void destroy_certificate(Object *object) { X509_free(pointer_of(object)); }
static void destroy_signing_request(Object *object) { X509_REQ_free(pointer_of(object)); }
static void destroy_key(Object *object) { EVP_PKEY_free(pointer_of(object)); }
static int never_equal(UNUSED Value left, UNUSED Value right) { return 1; }

#define HANDLERS(name, destroyer, maker)                                                                  \
    const ObjectHandlers handlers_##name = {                                                              \
        NATIVE_SIZE(Wrapped), .destroy = destroyer, .compare = never_equal, .holds_outside_memory = true, \
        .refuses_new = "Cannot directly construct " #name ", use " maker "() instead"}
HANDLERS(OpenSSLCertificate, destroy_certificate, "openssl_x509_read");
HANDLERS(OpenSSLCertificateSigningRequest, destroy_signing_request, "openssl_csr_new");
HANDLERS(OpenSSLAsymmetricKey, destroy_key, "openssl_pkey_new");

static Value wrap(Class *class, Wrapped wrapped) {
    enum { TYPICAL_SIZE = 4096 };
    if (!wrapped.pointer) return VALUE_FALSE;
    Object *object = object_new(class);
    *NATIVE(Wrapped, object) = wrapped;
    heap_note_outside(TYPICAL_SIZE);
    return value_object(object);
}

Value certificate_to_value(X509 *certificate) { return wrap(CLASS(OpenSSLCertificate), (Wrapped){certificate, false}); }
Value signing_request_to_value(X509_REQ *signing_request) {
    return wrap(CLASS(OpenSSLCertificateSigningRequest), (Wrapped){signing_request, false});
}
Value key_to_object(EVP_PKEY *key, bool is_private) {
    return wrap(CLASS(OpenSSLAsymmetricKey), (Wrapped){key, is_private});
}
EVP_PKEY *key_of_object(Object *object) { return pointer_of(object); }

static int give_passphrase(char *buffer, int room, UNUSED int is_writing, void *data) {
    const String *passphrase = data;
    if (!passphrase) return -1;
    size_t length = passphrase->length < (size_t)room ? passphrase->length : (size_t)room;
    memcpy(buffer, passphrase->bytes, length);
    return (int)length;
}

EVP_PKEY *private_key_read(BIO *source, const String *passphrase) {
    return source ? PEM_read_bio_PrivateKey(source, NULL, give_passphrase, (void *)passphrase) : NULL;
}

X509 *certificate_from(Value value, Origin origin) {
    if (value_is_instance(value, CLASS(OpenSSLCertificate)))
        return X509_up_ref(pointer_of(value.object)) ? pointer_of(value.object) : NULL;
    HELD(String) text = value_to_string(value);
    HELD(BIO) source = has_thrown() ? NULL : bio_of_text_or_file(text, origin);
    return source ? PEM_read_bio_X509(source, NULL, give_passphrase, NULL) : NULL;
}

X509 *certificate_argument(Value value, uint32_t position) {
    X509 *certificate = certificate_from(value, argument_at(position));
    if (!certificate) builtin_warning("X.509 Certificate cannot be retrieved");
    return certificate;
}

X509_REQ *signing_request_from(Value value) {
    if (value.tag == TAG_OBJECT) return X509_REQ_dup(pointer_of(value.object));
    HELD(BIO) source = bio_of_text_or_file(value.string, argument_at(1));
    return source ? PEM_read_bio_X509_REQ(source, NULL, give_passphrase, NULL) : NULL;
}

static EVP_PKEY *share_key(const Wrapped *key, bool wants_private) {
    if (key->is_private == wants_private) return EVP_PKEY_up_ref(key->pointer) ? key->pointer : NULL;
    builtin_warning(wants_private ? "Supplied key param is a public key"
                                  : "Don't know how to get public key from this private key");
    return NULL;
}

static EVP_PKEY *read_public_key(BIO *source) {
    HELD(X509) certificate = PEM_read_bio_X509(source, NULL, give_passphrase, NULL);
    if (certificate) return X509_get_pubkey(certificate);
    openssl_enter();  // the decoders would drop that error
    return BIO_reset(source) < 0 ? NULL : PEM_read_bio_PUBKEY(source, NULL, give_passphrase, NULL);
}

static EVP_PKEY *single_key_from(Value value, bool wants_private, const String *passphrase, uint32_t position) {
    if (value_is_instance(value, CLASS(OpenSSLAsymmetricKey)))
        return share_key(NATIVE(Wrapped, value.object), wants_private);
    if (value_is_instance(value, CLASS(OpenSSLCertificate)))
        return wants_private ? NULL : X509_get_pubkey(pointer_of(value.object));
    if (value.tag != TAG_STRING && value.tag != TAG_OBJECT) return NULL;
    HELD(String) text = value_to_string(value);
    HELD(BIO) source = has_thrown() ? NULL : bio_of_text_or_file(text, argument_at(position));
    return !source ? NULL : wants_private ? private_key_read(source, passphrase) : read_public_key(source);
}

static EVP_PKEY *key_from(Value value, bool wants_private, const String *passphrase, uint32_t position) {
    if (value.tag != TAG_ARRAY) return single_key_from(value, wants_private, passphrase, position);
    const Value *key = array_find_int(value.array, 0), *phrase = array_find_int(value.array, 1);
    if (!key || !phrase) {
        throw_error(CLASS(ValueError), "Key array must be of the form array(0 => key, 1 => phrase)");
        return NULL;
    }
    Value kept = value_copy(*key);
    HELD(String) text = value_to_string(*phrase);
    EVP_PKEY *found = has_thrown() ? NULL : single_key_from(kept, wants_private, text, position);
    value_release(kept);
    return found;
}

EVP_PKEY *private_key_from(Value value, const String *passphrase, uint32_t position) {
    return key_from(value, true, passphrase ? passphrase : LITERAL(""), position);
}

EVP_PKEY *public_key_from(Value value, uint32_t position) { return key_from(value, false, NULL, position); }

bool certificates_add(Certificates *list, Value value, Origin origin) {
    if (value.tag != TAG_ARRAY || origin.is_item) {
        X509 *certificate = certificate_from(value, origin);
        return certificate && sk_X509_push(list, certificate);
    }
    origin.is_item = true;
    ARRAY_FOR_EACH(entry, value.array) {
        if (!certificates_add(list, entry.value, origin)) return false;
    }
    return true;
}

Certificates *certificates_in_file(const String *path, uint32_t position) {
    if (!path_is_allowed(path->bytes, path->length, argument_at(position))) return NULL;
    HELD(BIO) file = bio_read_file(path->bytes);
    STACK_OF(X509_INFO) *blocks = file ? PEM_X509_INFO_read_bio(file, NULL, give_passphrase, NULL) : NULL;
    HELD(Certificates) list = sk_X509_new_null();
    for (int i = 0; i < sk_X509_INFO_num(blocks); i++) {
        X509 *certificate = sk_X509_INFO_value(blocks, i)->x509;
        if (certificate) X509_add_cert(list, certificate, X509_ADD_FLAG_UP_REF);
    }
    const char *problem = !file     ? "Error opening the file,"
                          : !blocks ? "Error reading the file,"
                                    : "No certificates in file,";
    sk_X509_INFO_pop_free(blocks, X509_INFO_free);
    if (sk_X509_num(list) > 0) return TAKE(list);
    refuse_path(problem, path);
    return NULL;
}

// As in PHP, the machine's certificates count too, unless both a file and a folder are given.
X509_STORE *store_from(const Array *paths, uint32_t position) {
    HELD(X509_STORE) store = X509_STORE_new();
    bool has_file = false, has_folder = false;
    ARRAY_FOR_EACH(entry, paths) {
        HELD(String) path = value_to_string(entry.value);
        bool is_allowed =
            !has_thrown() && path_is_allowed(path->bytes, path->length, (Origin){position, .is_item = true});
        FileStatus status;
        if (has_thrown()) return NULL;
        if (!is_allowed) continue;
        if (disk_stat(path->bytes, &status) != 0)
            refuse_path("Unable to stat", path);
        else if (mode_is_folder(status.mode))
            has_folder |= trust_add_folder(store, path->bytes) || refuse_path("Error loading directory", path);
        else
            has_file |= trust_add_file(store, path->bytes) || refuse_path("Error loading file", path);
    }
    if (!has_file || !has_folder) trust_add_defaults(store);
    return TAKE(store);
}
