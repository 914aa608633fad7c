#include "rt/ext/openssl/trust.h"

#include <limits.h>
#include <stdlib.h>

#include "openssl_stubs.h"
#include "rt/core/files/disk.h"
#include "rt/core/files/place.h"
#include "rt/platform/windows_only.h"

extern const char built_in_roots[];

typedef struct BundleEntry {
    unsigned char *encoded;
    long length;
    X509_NAME *subject;
    X509 *certificate;  // NULL until it is needed
} BundleEntry;

typedef struct Bundle {
    size_t holders;
    char *text;
    size_t length;
    BundleEntry *entries;
    size_t count;
    STACK_OF(X509_CRL) * revocations;
} Bundle;

static void release_bundle(void *data) {
    Bundle *bundle = data;
    if (!bundle || --bundle->holders) return;
    for (size_t i = 0; i < bundle->count; i++) {
        const BundleEntry *entry = &bundle->entries[i];
        OPENSSL_free(entry->encoded);
        X509_NAME_free(entry->subject);
        X509_free(entry->certificate);
    }
    sk_X509_CRL_pop_free(bundle->revocations, X509_CRL_free);
    free(bundle->entries);
    free(bundle->text);
    free(bundle);
}

// Moves past the header of a DER element, and gives the length of its contents, or -1.
static long enter_element(const unsigned char **cursor, const unsigned char *end, int *class) {
    enum { MALFORMED = 0x80 };
    long length;
    int tag;
    return ASN1_get_object(cursor, &length, &tag, class, end - *cursor) & MALFORMED ? -1 : length;
}

// RFC 5280, section 4.1: within two sequences, it follows an optional version and four other fields.
static X509_NAME *subject_of(const unsigned char *cursor, const unsigned char *end) {
    enum { ENCLOSING_SEQUENCES = 2, FIELDS_BEFORE_SUBJECT = 4 };
    int class;
    for (int depth = 0; depth < ENCLOSING_SEQUENCES; depth++)
        if (enter_element(&cursor, end, &class) < 0) return NULL;
    for (int passed = 0; passed < FIELDS_BEFORE_SUBJECT; passed += class == V_ASN1_UNIVERSAL) {
        long length = enter_element(&cursor, end, &class);
        if (length < 0) return NULL;
        cursor += length;
    }
    return d2i_X509_NAME(NULL, &cursor, end - cursor);
}

static void index_block(Bundle *bundle, const char *label, OWNED unsigned char *encoded, long length) {
    if (strcmp(label, PEM_STRING_X509_CRL) == 0) {
        X509_CRL *list = d2i_X509_CRL(NULL, &(const unsigned char *){encoded}, length);
        if (list) sk_X509_CRL_push(bundle->revocations, list);
    }
    bool is_certificate = strcmp(label, PEM_STRING_X509) == 0 || strcmp(label, PEM_STRING_X509_OLD) == 0 ||
                          strcmp(label, PEM_STRING_X509_TRUSTED) == 0;
    X509_NAME *subject = is_certificate ? subject_of(encoded, encoded + length) : NULL;
    BundleEntry *entries = subject ? reallocarray(bundle->entries, bundle->count + 1, sizeof *entries) : NULL;
    if (entries) {
        (bundle->entries = entries)[bundle->count++] = (BundleEntry){encoded, length, subject, NULL};
        return;
    }
    X509_NAME_free(subject);
    OPENSSL_free(encoded);
}

static Bundle *index_bundle(const char *text, size_t length) {
    Bundle *bundle = malloc(sizeof *bundle);
    char *copy = malloc(length);
    if (!bundle || !copy) fatal_error("Out of memory");
    *bundle = (Bundle){1, memcpy(copy, text, length), length, .revocations = sk_X509_CRL_new_null()};
    HELD(BIO) source = BIO_new_mem_buf(text, (int)length);
    char *label, *headers;
    unsigned char *encoded;
    ERR_set_mark();
    for (long size; PEM_read_bio(source, &label, &headers, &encoded, &size); OPENSSL_free(label)) {
        index_block(bundle, label, encoded, size);
        OPENSSL_free(headers);
    }
    ERR_pop_to_mark();
    return bundle;
}

// Borrowed, until the next call.
static Bundle *bundle_for(const char *text, size_t length) {
    static PER_PROCESS_ZEROED Bundle *recent[8];
    static PER_PROCESS_ZEROED size_t oldest;
    for (size_t i = 0; i < LENGTH_OF(recent); i++)
        if (recent[i] && recent[i]->length == length && memcmp(recent[i]->text, text, length) == 0) return recent[i];
    Bundle **place = &recent[oldest++ % LENGTH_OF(recent)], *fresh = index_bundle(text, length);
    release_bundle(*place);
    return *place = fresh;
}

// A store has one lookup of this kind, whose data is a stack of the bundles that it holds.

static int find_by_subject(X509_LOOKUP *lookup, X509_LOOKUP_TYPE type, const X509_NAME *name, X509_OBJECT *result) {
    const OPENSSL_STACK *bundles = X509_LOOKUP_get_method_data(lookup);
    X509 *found = NULL;
    for (int i = 0; type == X509_LU_X509 && i < OPENSSL_sk_num(bundles); i++) {
        const Bundle *bundle = OPENSSL_sk_value(bundles, i);
        for (size_t j = 0; j < bundle->count; j++) {
            BundleEntry *entry = &bundle->entries[j];
            if (X509_NAME_cmp(entry->subject, name) != 0) continue;
            if (!entry->certificate)
                entry->certificate = d2i_X509_AUX(NULL, &(const unsigned char *){entry->encoded}, entry->length);
            if (entry->certificate && X509_STORE_add_cert(X509_LOOKUP_get_store(lookup), entry->certificate) && !found)
                found = entry->certificate;
        }
    }
    if (!found || !X509_OBJECT_set1_X509(result, found)) return false;
    X509_free(found);  // the result is only lent
    return true;
}

static void close_lookup(X509_LOOKUP *lookup) {
    OPENSSL_sk_pop_free(X509_LOOKUP_get_method_data(lookup), release_bundle);
}

static OPENSSL_STACK *bundles_of(X509_STORE *store) {
    static PER_PROCESS_ZEROED X509_LOOKUP_METHOD *method;
    if (!method) {
        method = X509_LOOKUP_meth_new("indexed bundles");
        X509_LOOKUP_meth_set_get_by_subject(method, find_by_subject);
        X509_LOOKUP_meth_set_free(method, close_lookup);
    }
    X509_LOOKUP *lookup = X509_STORE_add_lookup(store, method);
    if (!X509_LOOKUP_get_method_data(lookup)) X509_LOOKUP_set_method_data(lookup, OPENSSL_sk_new_null());
    return X509_LOOKUP_get_method_data(lookup);
}

bool trust_add_text(X509_STORE *store, const char *text, size_t length) {
    if (!length || length > INT_MAX) return false;
    Bundle *bundle = bundle_for(text, length);
    OPENSSL_STACK *bundles = bundles_of(store);
    if (OPENSSL_sk_find(bundles, bundle) < 0 && OPENSSL_sk_push(bundles, bundle)) bundle->holders++;
    int revocation_count = sk_X509_CRL_num(bundle->revocations);
    for (int i = 0; i < revocation_count; i++) X509_STORE_add_crl(store, sk_X509_CRL_value(bundle->revocations, i));
    return bundle->count || revocation_count > 0;
}

bool trust_add_file(X509_STORE *store, const char *path) {
    HELD(String) text = disk_read_file(path);
    return text && trust_add_text(store, text->bytes, text->length);
}

bool trust_add_folder(X509_STORE *store, const char *path) {
    Place place;
    bool is_found = place_find(&place, path, PLACE_FOLLOWING);
    if (!is_found || !place.shipped)
        return X509_STORE_load_path(store, is_found && place.system_path ? place_native_path(&place) : path);
    Array *names = disk_list(path);
    ARRAY_FOR_EACH(entry, names ? names : &empty_array) {
        enum { HASH_DIGITS = 8 };
        const char *name = entry.key.string ? entry.key.string->bytes : "";
        HELD(String) file = string_format("%s/%s", path, name);
        if (strspn(name, "0123456789abcdef") == HASH_DIGITS && name[HASH_DIGITS] == '.')
            trust_add_file(store, file->bytes);
    }
    array_release(names);
    return names;
}

// The machine's places.

static bool has_contents(const char *path) {
    enum { OWN_ENTRIES = 2 };
    FileStatus status;
    if (disk_stat(path, &status) != 0) return false;
    Array *names = disk_list(path);
    bool has_any = names ? array_count(names) > OWN_ENTRIES : status.size > 0;
    array_release(names);
    return has_any;
}

// On Windows, any user could make these folders.
static const char *first_with_contents(const char *const *paths) {
    if (PLATFORM_IS_WINDOWS) return NULL;
    while (*paths && !has_contents(*paths)) paths++;
    return *paths;
}

// These two are NULL if there is none.
static const char *distribution_file(void) {
    static const char *const paths[] = {"/etc/ssl/certs/ca-certificates.crt",  // Debian, Ubuntu, Arch, Gentoo, Alpine
                                        "/etc/pki/tls/certs/ca-bundle.crt",    // Fedora, Red Hat, Amazon
                                        "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",  // later releases of those
                                        "/etc/ssl/ca-bundle.pem",                             // SUSE
                                        "/etc/ssl/cert.pem",
                                        NULL};
    return first_with_contents(paths);
}

static const char *distribution_folder(void) {
    static const char *const paths[] = {"/etc/ssl/certs", "/etc/pki/tls/certs", NULL};
    return first_with_contents(paths);
}

static void write_root(const unsigned char *encoded, size_t size, void *text) {
    PEM_write_bio(text, PEM_STRING_X509, "", encoded, (long)size);
}

static bool add_roots_of_windows(X509_STORE *store) {
    HELD(BIO) text = BIO_new(BIO_s_mem());
    windows_each_root(write_root, text);
    char *bytes;
    long length = BIO_get_mem_data(text, &bytes);
    return trust_add_text(store, bytes, (size_t)length);
}

void trust_add_defaults(X509_STORE *store) {
    const char *file = secure_getenv(X509_get_default_cert_file_env());
    const char *folder = secure_getenv(X509_get_default_cert_dir_env());
    if (!file) file = distribution_file();
    if (!folder) folder = distribution_folder();
    if (file) trust_add_file(store, file);
    if (folder && *folder) trust_add_folder(store, folder);
    if (!file && !folder && !(PLATFORM_IS_WINDOWS && add_roots_of_windows(store)))
        trust_add_text(store, built_in_roots, strlen(built_in_roots));
}

Array *php_openssl_get_cert_locations(void) {
    const char *file = distribution_file(), *folder = distribution_folder();
    Array *locations = array_new_hashed(0);
    array_set_c(locations, "default_cert_file", value_from_c(file ? file : X509_get_default_cert_file()));
    array_set_c(locations, "default_cert_file_env", value_from_c(X509_get_default_cert_file_env()));
    array_set_c(locations, "default_cert_dir", value_from_c(folder ? folder : X509_get_default_cert_dir()));
    array_set_c(locations, "default_cert_dir_env", value_from_c(X509_get_default_cert_dir_env()));
    array_set_c(locations, "default_private_dir", value_from_c(X509_get_default_private_dir()));
    array_set_c(locations, "default_default_cert_area", value_from_c(X509_get_default_cert_area()));
    array_set_c(locations, "ini_cafile", value_from_c(ini_text(INI_OPENSSL_CAFILE)));
    array_set_c(locations, "ini_capath", value_from_c(ini_text(INI_OPENSSL_CAPATH)));
    return locations;
}
