// rt/ext/openssl/key.c: making, reading and exporting keys, and agreeing on secrets.
#include <openssl/ec.h>

#include "openssl_stubs.h"
#include "rt/ext/openssl/key_types.h"
#include "rt/ext/openssl/objects.h"
#include "rt/ext/openssl/recipe.h"

Value php_openssl_pkey_new(Array *options) {
    openssl_enter();
    for (const KeyType *type = key_types; type < key_types + KEY_TYPE_COUNT; type++) {
        Value parts = option_in(options, type->name);
        if (parts.tag == TAG_ARRAY) return key_from_parts(type, parts.array);
    }
    HELD(Recipe) recipe = recipe_read(options);
    return key_to_object(recipe ? recipe_make_key(recipe) : NULL, true);
}

Value php_openssl_pkey_get_public(Value key) {
    openssl_enter();
    return key_to_object(public_key_from(key, 1), false);
}

Value php_openssl_pkey_get_private(Value key, String *passphrase) {
    openssl_enter();
    return key_to_object(private_key_from(key, passphrase, 1), true);
}

void php_openssl_pkey_free(UNUSED Object *key) {}

static BIO *export(Value value, const String *passphrase, const Array *options) {
    openssl_enter();
    if (passphrase && !fits_library(passphrase->length, "passphrase")) return NULL;
    HELD(EVP_PKEY) key = private_key_from(value, passphrase, 1);
    if (!key && !has_thrown()) builtin_warning("Cannot get key from parameter 1");
    HELD(Recipe) recipe = key ? recipe_read(options) : NULL;
    if (!recipe) return NULL;
    HELD(BIO) text = bio_in_memory();
    bool is_written = passphrase ? PEM_write_bio_PrivateKey(text, key, recipe->key_cipher, octets(passphrase),
                                                            (int)passphrase->length, NULL, NULL)
                                 : PEM_write_bio_PrivateKey(text, key, NULL, NULL, 0, NULL, NULL);
    return is_written ? TAKE(text) : NULL;
}

bool php_openssl_pkey_export(Value key, Reference *output, String *passphrase, Array *options) {
    HELD(BIO) text = export(key, passphrase, options);
    return text && reference_assign(output, value_string(bio_contents(text)));
}

bool php_openssl_pkey_export_to_file(Value key, String *path, String *passphrase, Array *options) {
    HELD(BIO) text = export(key, passphrase, options);
    HELD(BIO) file = text ? bio_write_allowed(path) : NULL;
    return file && bio_copy(text, file);
}

// An OPENSSL_KEYTYPE_ constant, or -1.
static int type_of(const EVP_PKEY *key) {
    for (int type = 0; type < KEY_TYPE_COUNT; type++)
        if (EVP_PKEY_is_a(key, key_types[type].algorithm)) return type;
    return EVP_PKEY_is_a(key, "SM2") ? CONSTANT_OPENSSL_KEYTYPE_EC : -1;
}

Value php_openssl_pkey_get_details(Object *object) {
    openssl_enter();
    const EVP_PKEY *key = key_of_object(object);
    HELD(BIO) text = bio_in_memory();
    if (!PEM_write_bio_PUBKEY(text, key)) return VALUE_FALSE;
    Array *details = array_new_hashed(0);
    array_set_c(details, "bits", value_int(EVP_PKEY_get_bits(key)));
    array_set_c(details, "key", value_string(bio_contents(text)));
    int type = type_of(key);
    if (type >= 0) array_set_c(details, key_types[type].name, value_array(key_to_parts(&key_types[type], key)));
    array_set_c(details, "type", value_int(type));
    return value_array(details);
}

// A `length` of zero is the natural one.
static Value derive(EVP_PKEY *own, EVP_PKEY *peer, size_t length) {
    HELD(EVP_PKEY_CTX) exchange = EVP_PKEY_CTX_new_from_pkey(NULL, own, NULL);
    size_t room;
    if (!exchange || EVP_PKEY_derive_init(exchange) <= 0 || EVP_PKEY_derive_set_peer(exchange, peer) <= 0 ||
        EVP_PKEY_derive(exchange, NULL, &room) <= 0)
        return VALUE_FALSE;
    if (!length || length > room) length = room;
    HELD(String) secret = string_allocate(room);
    return EVP_PKEY_derive(exchange, octets(secret), &length) > 0 ? value_string(string_resize(TAKE(secret), length))
                                                                  : VALUE_FALSE;
}

Value php_openssl_pkey_derive(Value public_key, Value private_key, int64_t length) {
    openssl_enter();
    if (builtin_argument_count() == 3)
        builtin_deprecated("the $key_length parameter is deprecated as it is either ignored or truncates the key");
    if (length < 0) throw_argument_error(CLASS(ValueError), 3, "must be greater than or equal to 0");
    HELD(EVP_PKEY) own = has_thrown() ? NULL : private_key_from(private_key, NULL, 2);
    HELD(EVP_PKEY) peer = own ? public_key_from(public_key, 1) : NULL;
    return peer ? derive(own, peer, (size_t)length) : VALUE_FALSE;
}

Value php_openssl_dh_compute_key(String *public_key, Object *private_key) {
    openssl_enter();
    EVP_PKEY *own = key_of_object(private_key);
    if (!fits_library(public_key->length, "pub_key") || type_of(own) != CONSTANT_OPENSSL_KEYTYPE_DH) return VALUE_FALSE;
    // The library wants it as long as the prime.
    HELD(BIGNUM) number = BN_bin2bn(octets(public_key), (int)public_key->length, NULL);
    HELD(String) padded = string_allocate((size_t)EVP_PKEY_get_size(own));
    HELD(EVP_PKEY) peer = EVP_PKEY_new();
    bool is_valid = number && BN_bn2binpad(number, octets(padded), (int)padded->length) > 0 &&
                    EVP_PKEY_copy_parameters(peer, own) > 0 &&
                    EVP_PKEY_set1_encoded_public_key(peer, octets(padded), padded->length) > 0;
    return is_valid ? derive(own, peer, 0) : VALUE_FALSE;
}

Value php_openssl_get_curve_names(void) {
    openssl_enter();
    size_t count = EC_get_builtin_curves(NULL, 0);
    EC_builtin_curve *curves = heap_allocate(count * sizeof *curves);
    EC_get_builtin_curves(curves, count);
    Array *names = array_new(count);
    for (size_t i = 0; i < count; i++) array_append(names, value_from_c(OBJ_nid2sn(curves[i].nid)));
    heap_free(curves);
    return value_array(names);
}
