// rt/ext/openssl/pkcs12.c: archives of a key and its certificates.
#include <openssl/pkcs12.h>

#include "openssl_stubs.h"
#include "rt/ext/openssl/objects.h"

DEFINE_HELD(PKCS12, PKCS12_free)

static BIO *export(Value value, Value private_key, const String *passphrase, const Array *options) {
    openssl_enter();
    HELD(X509) certificate = certificate_argument(value, 1);
    HELD(EVP_PKEY) key = certificate ? private_key_from(private_key, NULL, 3) : NULL;
    if (certificate && !key && !has_thrown()) builtin_warning("Cannot get private key from parameter 3");
    if (!key || !(X509_check_private_key(certificate, key) || REFUSE("Private key does not correspond to cert")))
        return NULL;
    HELD(Certificates) others = sk_X509_new_null();
    Value extras = option_in(options, "extracerts");
    if (extras.tag) certificates_add(others, extras, (Origin){5, "extracerts", false});
    const String *name = text_in(options, "friendly_name");
    HELD(PKCS12)
    archive = PKCS12_create(passphrase->bytes, name ? name->bytes : NULL, key, certificate, others, 0, 0, 0, 0, 0);
    HELD(BIO) encoded = bio_in_memory();
    return archive && !has_thrown() && i2d_PKCS12_bio(encoded, archive) ? TAKE(encoded) : NULL;
}

bool php_openssl_pkcs12_export(Value certificate, Reference *output, Value key, String *passphrase, Array *options) {
    HELD(BIO) encoded = export(certificate, key, passphrase, options);
    return encoded && reference_assign(output, value_string(bio_contents(encoded)));
}

bool php_openssl_pkcs12_export_to_file(Value certificate, String *path, Value key, String *passphrase, Array *options) {
    HELD(BIO) encoded = export(certificate, key, passphrase, options);
    return encoded && bio_save(encoded, path);
}

bool php_openssl_pkcs12_read(String *encoded, Reference *output, String *passphrase) {
    openssl_enter();
    HELD(BIO) source = bio_over(encoded);
    HELD(PKCS12) archive = d2i_PKCS12_bio(source, NULL);
    HELD(EVP_PKEY) key = NULL;
    HELD(X509) certificate = NULL;
    HELD(Certificates) others = NULL;
    if (!archive || !PKCS12_parse(archive, passphrase->bytes, &key, &certificate, &others)) return false;
    Array *contents = array_new_hashed(0);
    if (certificate) array_set_c(contents, "cert", value_string(certificate_to_pem(certificate)));
    HELD(BIO) text = bio_in_memory();
    if (key && PEM_write_bio_PrivateKey(text, key, NULL, NULL, 0, NULL, NULL))
        array_set_c(contents, "pkey", value_string(bio_contents(text)));
    if (sk_X509_num(others) > 0) array_set_c(contents, "extracerts", value_array(certificates_to_pem(others)));
    return reference_assign(output, value_array(contents));
}
