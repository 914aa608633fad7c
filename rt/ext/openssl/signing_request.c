// rt/ext/openssl/signing_request.c: the openssl_csr_ functions.
#include <inttypes.h>

#include "openssl_stubs.h"
#include "rt/ext/openssl/objects.h"
#include "rt/ext/openssl/recipe.h"

#define MASK_HINT "failed; check error queue and value of string_mask OpenSSL option if illegal characters are reported"

static bool add_name_part(X509_NAME *name, int field, Value value) {
    HELD(String) text = value_to_string(value);
    return X509_NAME_add_entry_by_NID(name, field, MBSTRING_UTF8, octets(text), -1, -1, 0) ||
           REFUSE("dn: add_entry_by_NID %d -> %s (" MASK_HINT ")", field, text->bytes);
}

static bool add_given_names(X509_NAME *name, const Array *given) {
    ARRAY_FOR_EACH(entry, given) {
        int field = entry.key.string ? OBJ_txt2nid(entry.key.string->bytes) : NID_undef;
        if (!field && entry.key.string) builtin_warning("dn: %s is not a recognized name", entry.key.string->bytes);
        if (!field) continue;
        Array *parts = entry.value.tag == TAG_ARRAY ? array_retain(entry.value.array) : NULL;
        bool is_added = parts || add_name_part(name, field, entry.value);
        ARRAY_FOR_EACH(part, parts ? parts : &empty_array)
            is_added = is_added && add_name_part(name, field, part.value);
        array_release(parts);
        if (!is_added) return false;
    }
    return true;
}

// A default is named as "0.organizationName_default". A plus sign joins it to the part before.
static bool add_default_name(X509_NAME *name, const CONF_VALUE *setting) {
    size_t length = strlen(setting->name), suffix = strlen("_default");
    if (length <= suffix || strcmp(setting->name + length - suffix, "_default") != 0) return true;
    HELD(String) label = string_new(setting->name, length - suffix);
    const char *mark = strpbrk(label->bytes, ":,."), *field = mark && mark[1] ? mark + 1 : label->bytes;
    bool is_joined = *field == '+';
    field += is_joined;
    return X509_NAME_get_index_by_NID(name, OBJ_txt2nid(field), -1) >= 0 ||
           X509_NAME_add_entry_by_txt(name, field, MBSTRING_UTF8, (unsigned char *)setting->value, -1, -1,
                                      -is_joined) ||
           REFUSE("add_entry_by_txt %s -> %s (failed)", field, setting->value);
}

static bool fill_subject(X509_REQ *request_to_sign, const Recipe *recipe, const Array *given) {
    const char *section = NCONF_get_string(recipe->file, recipe->section, "distinguished_name");
    STACK_OF(CONF_VALUE) *defaults = section ? NCONF_get_section(recipe->file, section) : NULL;
    X509_NAME *name = X509_REQ_get_subject_name(request_to_sign);
    if (!defaults || !add_given_names(name, given)) return false;
    for (int i = 0; i < sk_CONF_VALUE_num(defaults); i++)
        if (!add_default_name(name, sk_CONF_VALUE_value(defaults, i))) return false;
    return true;
}

static bool add_attribute(X509_REQ *request_to_sign, const String *name, Value value) {
    int field = name ? OBJ_txt2nid(name->bytes) : NID_undef;
    if (!name) builtin_warning("attributes: numeric fild names are not supported");
    if (name && !field) builtin_warning("attributes: %s is not a recognized attribute name", name->bytes);
    if (!field) return true;
    HELD(String) text = value_to_string(value);
    return (fits_library(text->length, "attribute") &&
            X509_REQ_add1_attr_by_NID(request_to_sign, field, MBSTRING_UTF8, octets(text), (int)text->length)) ||
           REFUSE("attributes: add_attr_by_NID %d -> %s (failed)", field, text->bytes);
}

static bool fill_attributes(X509_REQ *request_to_sign, const Recipe *recipe, const Array *given) {
    ARRAY_FOR_EACH(entry, given) {
        if (!add_attribute(request_to_sign, entry.key.string, entry.value)) return false;
    }
    const char *section = recipe_setting(recipe, "attributes");
    STACK_OF(CONF_VALUE) *defaults = section ? NCONF_get_section(recipe->file, section) : NULL;
    for (int i = 0; i < sk_CONF_VALUE_num(defaults); i++) {
        const CONF_VALUE *setting = sk_CONF_VALUE_value(defaults, i);
        if (X509_REQ_get_attr_by_NID(request_to_sign, OBJ_txt2nid(setting->name), -1) < 0 &&
            !X509_REQ_add1_attr_by_txt(request_to_sign, setting->name, MBSTRING_UTF8, (unsigned char *)setting->value,
                                       -1))
            return REFUSE("add1_attr_by_txt %s -> %s (" MASK_HINT ")", setting->name, setting->value);
    }
    return true;
}

static bool fill_extensions(X509_REQ *request_to_sign, const Recipe *recipe) {
    X509V3_CTX context;
    X509V3_set_ctx(&context, NULL, NULL, request_to_sign, NULL, 0);
    X509V3_set_nconf(&context, recipe->file);
    return !recipe->request_extensions ||
           X509V3_EXT_REQ_add_nconf(recipe->file, &context, recipe->request_extensions, request_to_sign) ||
           REFUSE("Error loading extension section %s", recipe->request_extensions);
}

Value php_openssl_csr_new(Array *names, Reference *private_key, Array *options, Array *attributes) {
    openssl_enter();
    HELD(Recipe) recipe = recipe_read(options);
    if (!recipe) return VALUE_FALSE;
    HELD(EVP_PKEY) key = private_key_from(private_key->value, NULL, 2);
    bool makes_key = !key;
    if (makes_key && !(key = recipe_make_key(recipe))) return value_bool(REFUSE("Unable to generate a private key"));
    HELD(X509_REQ) made = X509_REQ_new();
    if (!X509_REQ_set_version(made, X509_REQ_VERSION_1) || !fill_subject(made, recipe, names) ||
        (attributes && !fill_attributes(made, recipe, attributes)) || !X509_REQ_set_pubkey(made, key) ||
        !fill_extensions(made, recipe))
        return VALUE_FALSE;
    if (!X509_REQ_sign(made, key, recipe->digest)) {
        builtin_warning("Error signing request");
        return VALUE_TRUE;  // as in PHP
    }
    Value result = signing_request_to_value(TAKE(made));
    if (makes_key) reference_assign(private_key, key_to_object(TAKE(key), true));
    return result;
}

static X509_REQ *request_argument(Value value) {
    openssl_enter();
    X509_REQ *found = signing_request_from(value);
    if (!found) builtin_warning("X.509 Certificate Signing Request cannot be retrieved");
    return found;
}

static BIO *export(Value value, bool no_text) {
    HELD(X509_REQ) exported = request_argument(value);
    HELD(BIO) text = bio_in_memory();
    if (exported && !no_text) X509_REQ_print(text, exported);
    return exported && PEM_write_bio_X509_REQ(text, exported) ? TAKE(text) : NULL;
}

bool php_openssl_csr_export(Value value, Reference *output, bool no_text) {
    HELD(BIO) text = export(value, no_text);
    return text && reference_assign(output, value_string(bio_contents(text)));
}

bool php_openssl_csr_export_to_file(Value value, String *path, bool no_text) {
    HELD(BIO) text = export(value, no_text);
    return text && bio_save(text, path);
}

Value php_openssl_csr_get_subject(Value value, bool short_names) {
    openssl_enter();
    HELD(X509_REQ) found = signing_request_from(value);
    return value_array_or_false(found ? name_to_array(X509_REQ_get_subject_name(found), short_names) : NULL);
}

Value php_openssl_csr_get_public_key(Value value, UNUSED bool short_names) {
    openssl_enter();
    HELD(X509_REQ) found = signing_request_from(value);
    return key_to_object(found ? X509_REQ_get_pubkey(found) : NULL, false);
}

// Issuing.

static bool is_genuine(X509_REQ *application) {
    EVP_PKEY *key = X509_REQ_get0_pubkey(application);
    if (!key) return REFUSE("Error unpacking public key");
    int verdict = X509_REQ_verify(application, key);
    return verdict > 0 ||
           REFUSE(verdict ? "Signature verification problems" : "Signature did not match the certificate request");
}

static bool set_serial(X509 *certificate, int64_t serial, const String *hex) {
    enum { MOST_DIGITS = 200 };
    if (!hex) return ASN1_INTEGER_set_int64(X509_get_serialNumber(certificate), serial);
    if (hex->length > MOST_DIGITS) return REFUSE("Error parsing serial number because it is too long");
    HELD(BIO) digits = bio_over(hex);
    char line[MOST_DIGITS + 2];
    return a2i_ASN1_INTEGER(digits, X509_get_serialNumber(certificate), line, sizeof line) ||
           REFUSE("Error parsing serial number");
}

enum { SECONDS_PER_DAY = 24 * 60 * 60 };

static bool fill_certificate(X509 *certificate, X509_REQ *application, X509 *issuer, const Recipe *recipe,
                             int64_t days) {
    X509V3_CTX context;
    X509V3_set_ctx(&context, issuer, certificate, NULL, NULL, 0);
    X509V3_set_nconf(&context, recipe->file);
    return X509_set_version(certificate, X509_VERSION_3) &&
           X509_set_subject_name(certificate, X509_REQ_get_subject_name(application)) &&
           X509_set_issuer_name(certificate, X509_get_subject_name(issuer)) &&
           X509_gmtime_adj(X509_getm_notBefore(certificate), 0) &&
           X509_gmtime_adj(X509_getm_notAfter(certificate), days * SECONDS_PER_DAY) &&
           X509_set_pubkey(certificate, X509_REQ_get0_pubkey(application)) &&
           (!recipe->certificate_extensions ||
            X509V3_EXT_add_nconf(recipe->file, &context, recipe->certificate_extensions, certificate));
}

static bool may_issue(const X509 *issuer, const EVP_PKEY *key, int64_t days) {
    if (!key) return !has_thrown() && REFUSE("Cannot get private key from parameter 3");
    if (issuer && !X509_check_private_key(issuer, key))
        return REFUSE("Private key does not correspond to signing cert");
    return (days >= 0 && days <= INT64_MAX / SECONDS_PER_DAY) ||
           REFUSE("Days must be between 0 and %" PRId64, INT64_MAX / SECONDS_PER_DAY);
}

Value php_openssl_csr_sign(Value value, Value authority, Value private_key, int64_t days, Array *options,
                           int64_t serial, String *serial_hex) {
    HELD(X509_REQ) application = request_argument(value);
    HELD(X509) issuer = application && authority.tag != TAG_NULL ? certificate_argument(authority, 2) : NULL;
    if (!application || (!issuer && authority.tag != TAG_NULL)) return VALUE_FALSE;
    HELD(EVP_PKEY) key = private_key_from(private_key, NULL, 3);
    HELD(Recipe) recipe = may_issue(issuer, key, days) ? recipe_read(options) : NULL;
    HELD(X509) made = X509_new();
    bool is_made = recipe && is_genuine(application) && set_serial(made, serial, serial_hex) &&
                   fill_certificate(made, application, issuer ? issuer : made, recipe, days) &&
                   (X509_sign(made, key, recipe->digest) || REFUSE("Failed to sign it"));
    return certificate_to_value(is_made ? TAKE(made) : NULL);
}
