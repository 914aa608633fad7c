// rt/ext/openssl/spki.c: Netscape's signed public keys with a challenge.
#include "openssl_stubs.h"
#include "rt/ext/openssl/objects.h"

DEFINE_HELD(NETSCAPE_SPKI, NETSCAPE_SPKI_free)

static bool fill(NETSCAPE_SPKI *made, EVP_PKEY *key, const String *challenge, const EVP_MD *digest) {
    if (!digest) return REFUSE("Unknown digest algorithm");
    if (!ASN1_STRING_set(made->spkac->challenge, challenge->bytes, (int)challenge->length))
        return REFUSE("Unable to set challenge data");
    if (!NETSCAPE_SPKI_set_pubkey(made, key)) return REFUSE("Unable to embed public key");
    return NETSCAPE_SPKI_sign(made, key, digest) || REFUSE("Unable to sign with specified digest algorithm");
}

Value php_openssl_spki_new(Object *key, String *challenge, int64_t algorithm) {
    openssl_enter();
    HELD(NETSCAPE_SPKI) made = NETSCAPE_SPKI_new();
    if (!fits_library(challenge->length, "challenge") ||
        !fill(made, key_of_object(key), challenge, digest_numbered(algorithm)))
        return VALUE_FALSE;
    char *encoded = NETSCAPE_SPKI_b64_encode(made);
    if (!encoded) return value_bool(REFUSE("Unable to encode SPKAC"));
    String *text = string_format("SPKAC=%s", encoded);
    OPENSSL_free(encoded);
    return value_string(text);
}

// NULL after warning.
static NETSCAPE_SPKI *decode(const String *text, const char *complaint) {
    openssl_enter();
    Buffer joined = {0};
    for (const char *next = text->bytes; *next; next++)
        if (*next != '\r' && *next != '\n') buffer_add_byte(&joined, *next);
    HELD(String) line = buffer_finish(&joined);
    NETSCAPE_SPKI *decoded = line->length && fits_library(line->length, "spki")
                                 ? NETSCAPE_SPKI_b64_decode(line->bytes, (int)line->length)
                                 : NULL;
    if (!decoded) builtin_warning("%s", line->length ? complaint : "Invalid SPKAC");
    return decoded;
}

// NULL is allowed, and gives NULL.
static EVP_PKEY *key_in(NETSCAPE_SPKI *decoded) {
    EVP_PKEY *key = decoded ? NETSCAPE_SPKI_get_pubkey(decoded) : NULL;
    if (decoded && !key) builtin_warning("Unable to acquire signed public key");
    return key;
}

bool php_openssl_spki_verify(String *text) {
    HELD(NETSCAPE_SPKI) decoded = decode(text, "Unable to decode supplied SPKAC");
    HELD(EVP_PKEY) key = key_in(decoded);
    return key && NETSCAPE_SPKI_verify(decoded, key) > 0;
}

Value php_openssl_spki_export(String *text) {
    HELD(NETSCAPE_SPKI) decoded = decode(text, "Unable to decode supplied SPKAC");
    HELD(EVP_PKEY) key = key_in(decoded);
    HELD(BIO) exported = bio_in_memory();
    return value_string_or_false(key && PEM_write_bio_PUBKEY(exported, key) ? bio_contents(exported) : NULL);
}

Value php_openssl_spki_export_challenge(String *text) {
    HELD(NETSCAPE_SPKI) decoded = decode(text, "Unable to decode SPKAC");
    return decoded ? value_from_c((const char *)ASN1_STRING_get0_data(decoded->spkac->challenge)) : VALUE_FALSE;
}
