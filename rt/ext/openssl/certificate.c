// rt/ext/openssl/certificate.c: the openssl_x509_ functions.
#include <time.h>

#include "openssl_stubs.h"
#include "rt/ext/openssl/objects.h"
#include "rt/ext/standard/text.h"

Value php_openssl_x509_read(Value certificate) {
    openssl_enter();
    return certificate_to_value(certificate_argument(certificate, 1));
}

void php_openssl_x509_free(UNUSED Object *certificate) {}

String *certificate_to_pem(const X509 *certificate) {
    HELD(BIO) text = bio_in_memory();
    PEM_write_bio_X509(text, certificate);
    return bio_contents(text);
}

Array *certificates_to_pem(const Certificates *list) {
    Array *texts = array_new(0);
    for (int i = 0; i < sk_X509_num(list); i++)
        array_append(texts, value_string(certificate_to_pem(sk_X509_value(list, i))));
    return texts;
}

static BIO *export(Value value, bool no_text) {
    openssl_enter();
    HELD(X509) certificate = certificate_argument(value, 1);
    HELD(BIO) text = bio_in_memory();
    if (certificate && !no_text) X509_print(text, certificate);
    return certificate && PEM_write_bio_X509(text, certificate) ? TAKE(text) : NULL;
}

bool php_openssl_x509_export(Value certificate, Reference *output, bool no_text) {
    HELD(BIO) text = export(certificate, no_text);
    return text && reference_assign(output, value_string(bio_contents(text)));
}

bool php_openssl_x509_export_to_file(Value certificate, String *path, bool no_text) {
    HELD(BIO) text = export(certificate, no_text);
    return text && bio_save(text, path);
}

String *certificate_fingerprint(const X509 *certificate, const char *algorithm, bool is_binary) {
    const EVP_MD *digest = digest_named(algorithm);
    unsigned char sum[EVP_MAX_MD_SIZE];
    unsigned length;
    if (digest && X509_digest(certificate, digest, sum, &length))
        return is_binary ? string_new((char *)sum, length) : string_to_hex(sum, length);
    builtin_warning(digest ? "Could not generate signature" : "Unknown digest algorithm");
    return NULL;
}

Value php_openssl_x509_fingerprint(Value value, String *algorithm, bool binary) {
    openssl_enter();
    HELD(X509) certificate = certificate_argument(value, 1);
    return value_string_or_false(certificate ? certificate_fingerprint(certificate, algorithm->bytes, binary) : NULL);
}

bool php_openssl_x509_check_private_key(Value value, Value private_key) {
    openssl_enter();
    HELD(X509) certificate = certificate_from(value, argument_at(1));
    HELD(EVP_PKEY) key = certificate ? private_key_from(private_key, NULL, 2) : NULL;
    return key && X509_check_private_key(certificate, key);
}

int64_t php_openssl_x509_verify(Value value, Value public_key) {
    openssl_enter();
    HELD(X509) certificate = certificate_from(value, argument_at(1));
    HELD(EVP_PKEY) key = certificate ? public_key_from(public_key, 2) : NULL;
    return key ? X509_verify(certificate, key) : -1;
}

DEFINE_HELD(X509_STORE_CTX, X509_STORE_CTX_free)

Value php_openssl_x509_checkpurpose(Value value, int64_t purpose, Array *ca_info, String *untrusted_path) {
    openssl_enter();
    HELD(Certificates) untrusted = untrusted_path ? certificates_in_file(untrusted_path, 4) : NULL;
    HELD(X509_STORE) store = untrusted || !untrusted_path ? store_from(ca_info, 3) : NULL;
    HELD(X509) certificate = store ? certificate_from(value, argument_at(1)) : NULL;
    HELD(X509_STORE_CTX) check = X509_STORE_CTX_new();
    if (!certificate || !X509_STORE_CTX_init(check, store, certificate, untrusted)) return value_int(-1);
    if (purpose >= 0) X509_STORE_CTX_set_purpose(check, (int)purpose);
    int verdict = X509_verify_cert(check);
    return verdict < 0 ? value_int(verdict) : value_bool(verdict);
}

// Parsing.

static Value take_text(OWNED char *text) {
    Value value = text ? value_from_c(text) : VALUE_FALSE;
    OPENSSL_free(text);
    return value;
}

static Value raw_text(const ASN1_STRING *text) {
    return value_from_bytes((const char *)ASN1_STRING_get0_data(text), (size_t)ASN1_STRING_length(text));
}

Array *name_to_array(const X509_NAME *name, bool is_short) {
    Array *fields = array_new_hashed(0);
    for (int i = 0; i < X509_NAME_entry_count(name); i++) {
        const X509_NAME_ENTRY *entry = X509_NAME_get_entry(name, i);
        int number = OBJ_obj2nid(X509_NAME_ENTRY_get_object(entry));
        unsigned char *text;
        int length = ASN1_STRING_to_UTF8(&text, X509_NAME_ENTRY_get_data(entry));
        if (length < 0) continue;
        HELD(String) label = string_from_c(is_short ? OBJ_nid2sn(number) : OBJ_nid2ln(number));
        Value *place = array_place_name(fields, label), value = value_from_bytes((char *)text, (size_t)length);
        OPENSSL_free(text);
        if (place->tag == TAG_STRING) value_replace(place, value_array(value_to_array(*place)));
        if (place->tag == TAG_ARRAY)
            array_append(place->array, value);
        else
            *place = value;
    }
    return fields;
}

static int64_t timestamp_of(const ASN1_TIME *time) {
    const char *text = (const char *)ASN1_STRING_get0_data(time);
    size_t shortest = strlen(ASN1_STRING_type(time) == V_ASN1_UTCTIME ? "YYMMDDhhmmssZ" : "YYYYMMDDhhmmssZ");
    struct tm parts;
    if (strlen(text) != (size_t)ASN1_STRING_length(time))
        builtin_warning("Illegal length in timestamp");
    else if (strlen(text) < shortest || !ASN1_TIME_to_tm(time, &parts))
        builtin_warning("Unable to parse time string %s correctly", text);
    else
        return timegm(&parts);
    return -1;
}

static Array *purposes_of(X509 *certificate, bool is_short) {
    Array *purposes = array_new(0);
    for (int i = 0; i < X509_PURPOSE_get_count(); i++) {
        const X509_PURPOSE *purpose = X509_PURPOSE_get0(i);
        int id = X509_PURPOSE_get_id(purpose);
        Array *row = array_new(3);
        array_append(row, value_bool(X509_check_purpose(certificate, id, false)));
        array_append(row, value_bool(X509_check_purpose(certificate, id, true)));
        array_append(row, value_from_c(is_short ? X509_PURPOSE_get0_sname(purpose) : X509_PURPOSE_get0_name(purpose)));
        array_set(purposes, key_int(id), value_array(row));
    }
    return purposes;
}

// The library's own printing would hide what follows a null byte in a name.
static bool print_alternative_names(BIO *text, X509_EXTENSION *extension) {
    GENERAL_NAMES *names = X509V3_EXT_d2i(extension);
    if (!names) return false;
    for (int i = 0; i < sk_GENERAL_NAME_num(names); i++) {
        GENERAL_NAME *name = sk_GENERAL_NAME_value(names, i);
        const char *label = name->type == GEN_EMAIL ? "email:"
                            : name->type == GEN_DNS ? "DNS:"
                            : name->type == GEN_URI ? "URI:"
                                                    : NULL;
        BIO_printf(text, "%s%s", i ? ", " : "", label ? label : "");
        if (label)
            BIO_write(text, ASN1_STRING_get0_data(name->d.ia5), ASN1_STRING_length(name->d.ia5));
        else
            GENERAL_NAME_print(text, name);
    }
    GENERAL_NAMES_free(names);
    return true;
}

// NULL if the alternative names are malformed.
static Array *extensions_of(const X509 *certificate) {
    Array *fields = array_new_hashed(0);
    for (int i = 0; i < X509_get_ext_count(certificate); i++) {
        X509_EXTENSION *extension = X509_get_ext(certificate, i);
        int number = OBJ_obj2nid(X509_EXTENSION_get_object(extension));
        char dotted[256];
        OBJ_obj2txt(dotted, sizeof dotted, X509_EXTENSION_get_object(extension), true);
        HELD(BIO) text = bio_in_memory();
        bool has_names = number == NID_subject_alt_name;
        bool is_printed =
            has_names ? print_alternative_names(text, extension) : X509V3_EXT_print(text, extension, 0, 0);
        if (has_names && !is_printed) {
            array_release(fields);
            return NULL;
        }
        array_set_c(fields, number == NID_undef ? dotted : OBJ_nid2sn(number),
                    is_printed ? value_string(bio_contents(text)) : raw_text(X509_EXTENSION_get_data(extension)));
    }
    return fields;
}

static void describe_identity(Array *fields, X509 *certificate, bool is_short) {
    HELD(BIGNUM) serial = ASN1_INTEGER_to_BN(X509_get0_serialNumber(certificate), NULL);
    array_set_c(fields, "name", take_text(X509_NAME_oneline(X509_get_subject_name(certificate), NULL, 0)));
    array_set_c(fields, "subject", value_array(name_to_array(X509_get_subject_name(certificate), is_short)));
    array_set_c(fields, "hash", value_string(string_format("%08lx", X509_subject_name_hash(certificate))));
    array_set_c(fields, "issuer", value_array(name_to_array(X509_get_issuer_name(certificate), is_short)));
    array_set_c(fields, "version", value_int(X509_get_version(certificate)));
    array_set_c(fields, "serialNumber", take_text(i2s_ASN1_INTEGER(NULL, X509_get0_serialNumber(certificate))));
    array_set_c(fields, "serialNumberHex", take_text(serial ? BN_bn2hex(serial) : NULL));
}

Value php_openssl_x509_parse(Value value, bool short_names) {
    openssl_enter();
    HELD(X509) certificate = certificate_from(value, argument_at(1));
    Array *extensions = certificate ? extensions_of(certificate) : NULL;
    if (!extensions) return VALUE_FALSE;
    Array *fields = array_new_hashed(0);
    describe_identity(fields, certificate, short_names);
    array_set_c(fields, "validFrom", raw_text(X509_get0_notBefore(certificate)));
    array_set_c(fields, "validTo", raw_text(X509_get0_notAfter(certificate)));
    array_set_c(fields, "validFrom_time_t", value_int(timestamp_of(X509_get0_notBefore(certificate))));
    array_set_c(fields, "validTo_time_t", value_int(timestamp_of(X509_get0_notAfter(certificate))));
    int signature = X509_get_signature_nid(certificate);
    array_set_c(fields, "signatureTypeSN", value_from_c(OBJ_nid2sn(signature)));
    array_set_c(fields, "signatureTypeLN", value_from_c(OBJ_nid2ln(signature)));
    array_set_c(fields, "signatureTypeNID", value_int(signature));
    array_set_c(fields, "purposes", value_array(purposes_of(certificate, short_names)));
    array_set_c(fields, "extensions", value_array(extensions));
    return value_array(fields);
}
