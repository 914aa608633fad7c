#include "rt/ext/openssl/recipe.h"

#include <limits.h>
#include <openssl/dh.h>
#include <openssl/dsa.h>
#include <openssl/rsa.h>
#include <stdlib.h>

#include "openssl_stubs.h"
#include "rt/ext/openssl/key_types.h"
#include "rt/ext/standard/stream/plain.h"

static const char stock_settings[] = "[req]\n"
                                     "default_bits = 2048\n"
                                     "distinguished_name = req_distinguished_name\n"
                                     "x509_extensions = v3_ca\n"
                                     "string_mask = utf8only\n"
                                     "[req_distinguished_name]\n"
                                     "countryName_default = AU\n"
                                     "stateOrProvinceName_default = Some-State\n"
                                     "0.organizationName_default = Internet Widgits Pty Ltd\n"
                                     "[usr_cert]\n"
                                     "basicConstraints = CA:FALSE\n"
                                     "subjectKeyIdentifier = hash\n"
                                     "authorityKeyIdentifier = keyid,issuer\n"
                                     "[v3_req]\n"
                                     "basicConstraints = CA:FALSE\n"
                                     "keyUsage = nonRepudiation,digitalSignature,keyEncipherment\n"
                                     "[v3_ca]\n"
                                     "subjectKeyIdentifier = hash\n"
                                     "authorityKeyIdentifier = keyid:always,issuer\n"
                                     "basicConstraints = critical,CA:true\n";

static const char *setting_in(const CONF *file, const char *section, const char *name) {
    ERR_set_mark();
    const char *text = NCONF_get_string(file, section, name);
    ERR_pop_to_mark();
    return text;
}

const char *recipe_setting(const Recipe *recipe, const char *name) {
    return setting_in(recipe->file, recipe->section, name);
}

static const char *option_or(const Recipe *recipe, const char *name, const char *otherwise) {
    const String *text = text_in(recipe->options, name);
    return text ? text->bytes : otherwise;
}

static int64_t number_or(const Recipe *recipe, const char *name, int64_t otherwise) {
    Value number = option_in(recipe->options, name);
    return number.tag == TAG_INT ? number.integer : otherwise;
}

static bool load_file(Recipe *recipe) {
    const char *path = option_or(recipe, "config", secure_getenv("OPENSSL_CONF"));
    recipe->file_name = path ? path : "the built-in openssl.cnf";
    recipe->section = option_or(recipe, "config_section_name", "req");
    recipe->file = NCONF_new(NULL);
    HELD(BIO) source = path ? bio_read_file(path) : BIO_new_mem_buf(stock_settings, -1);
    if (!source) ERR_raise(ERR_LIB_CONF, CONF_R_NO_SUCH_FILE);
    return source && NCONF_load_bio(recipe->file, source, &(long){0}) > 0;
}

static bool define_objects(const Recipe *recipe) {
    const char *path = setting_in(recipe->file, NULL, "oid_file"),
               *section = setting_in(recipe->file, NULL, "oid_section");
    HELD(BIO) file = path && basedir_allows(path) ? bio_read_file(path) : NULL;
    if (file) OBJ_create_objects(file);
    if (!section) return true;
    STACK_OF(CONF_VALUE) *entries = NCONF_get_section(recipe->file, section);
    if (!entries) return REFUSE("Problem loading oid section %s", section);
    for (int i = 0; i < sk_CONF_VALUE_num(entries); i++) {
        const CONF_VALUE *entry = sk_CONF_VALUE_value(entries, i);
        if (!OBJ_sn2nid(entry->name) && !OBJ_ln2nid(entry->name) && !OBJ_create(entry->value, entry->name, entry->name))
            return REFUSE("Problem creating object %s=%s", entry->name, entry->value);
    }
    return true;
}

static bool choose_key_cipher(Recipe *recipe) {
    Value encrypts = option_in(recipe->options, "encrypt_key");
    const char *setting = recipe_setting(recipe, "encrypt_rsa_key");
    if (!setting) setting = recipe_setting(recipe, "encrypt_key");
    if (encrypts.tag ? encrypts.tag != TAG_TRUE : setting && strcmp(setting, "no") == 0) return true;
    recipe->key_cipher = cipher_numbered(number_or(recipe, "encrypt_key_cipher", CONSTANT_OPENSSL_CIPHER_3DES));
    return recipe->key_cipher || REFUSE("Unknown cipher algorithm for private key");
}

static void choose_digest(Recipe *recipe) {
    const char *name = option_or(recipe, "digest_alg", recipe_setting(recipe, "default_md"));
    if (name && strcmp(name, "null") == 0) return;
    recipe->digest = name ? digest_named(name) : NULL;
    if (!recipe->digest) recipe->digest = digest_numbered(CONSTANT_OPENSSL_ALGO_SHA1);
}

static bool choose_key(Recipe *recipe) {
    const char *bits = recipe_setting(recipe, "default_bits"), *curve = option_or(recipe, "curve_name", NULL);
    recipe->key_bits = number_or(recipe, "private_key_bits", bits ? strtoll(bits, NULL, 10) : 0);
    recipe->key_type = number_or(recipe, "private_key_type", CONSTANT_OPENSSL_KEYTYPE_RSA);
    if (recipe->key_type != CONSTANT_OPENSSL_KEYTYPE_EC || !curve) return true;
    return (recipe->curve = OBJ_sn2nid(curve)) || REFUSE("Unknown elliptic curve (short) name %s", curve);
}

static bool check_extensions(const Recipe *recipe, const char *role, const char *section) {
    X509V3_CTX trial;
    X509V3_set_ctx_test(&trial);
    X509V3_set_nconf(&trial, recipe->file);
    return !section || X509V3_EXT_add_nconf(recipe->file, &trial, section, NULL) ||
           REFUSE("Error loading %s section %s of %s", role, section, recipe->file_name);
}

static bool choose_contents(Recipe *recipe) {
    const char *mask = recipe_setting(recipe, "string_mask");
    recipe->certificate_extensions = option_or(recipe, "x509_extensions", recipe_setting(recipe, "x509_extensions"));
    recipe->request_extensions = option_or(recipe, "req_extensions", recipe_setting(recipe, "req_extensions"));
    return check_extensions(recipe, "extensions_section", recipe->certificate_extensions) &&
           (!mask || ASN1_STRING_set_default_mask_asc(mask) || REFUSE("Invalid global string mask setting %s", mask)) &&
           check_extensions(recipe, "request_extensions_section", recipe->request_extensions);
}

Recipe *recipe_read(const Array *options) {
    HELD(Recipe) recipe = heap_allocate_zeroed(sizeof(Recipe));
    recipe->options = array_new_hashed(0);
    ARRAY_FOR_EACH(entry, options ? options : &empty_array)
        array_set(recipe->options, entry.key, value_retain(entry.value));
    if (!load_file(recipe) || !define_objects(recipe) || !choose_key_cipher(recipe)) return NULL;
    choose_digest(recipe);
    return choose_key(recipe) && choose_contents(recipe) ? TAKE(recipe) : NULL;
}

void recipe_free(Recipe *recipe) {
    NCONF_free(recipe->file);
    array_release(recipe->options);
    heap_free(recipe);
}

static EVP_PKEY *make_in_new_group(const KeyType *type, int bits) {
    HELD(EVP_PKEY_CTX) maker = EVP_PKEY_CTX_new_from_name(NULL, type->algorithm, NULL);
    HELD(EVP_PKEY) group = NULL;
    bool is_dsa = type == &key_types[CONSTANT_OPENSSL_KEYTYPE_DSA];
    if (EVP_PKEY_paramgen_init(maker) <= 0 ||
        (is_dsa ? EVP_PKEY_CTX_set_dsa_paramgen_bits : EVP_PKEY_CTX_set_dh_paramgen_prime_len)(maker, bits) <= 0)
        return NULL;
    return EVP_PKEY_paramgen(maker, &group) > 0 ? key_generate_like(group) : NULL;
}

static EVP_PKEY *make_on_curve(int curve) {
    if (curve == NID_sm2) return EVP_PKEY_Q_keygen(NULL, NULL, "SM2");
    if (curve) return EVP_PKEY_Q_keygen(NULL, NULL, "EC", OBJ_nid2sn(curve));
    builtin_warning("Missing configuration value: \"curve_name\" not set");
    return NULL;
}

EVP_PKEY *recipe_make_key(const Recipe *recipe) {
    enum { FEWEST_BITS = 384 };
    if ((uint64_t)recipe->key_type >= KEY_TYPE_COUNT) {
        builtin_warning("Unsupported private key type");
        return NULL;
    }
    const KeyType *type = &key_types[recipe->key_type];
    int bits = recipe->key_bits > INT_MAX ? INT_MAX : (int)recipe->key_bits;
    if (type->is_raw) return EVP_PKEY_Q_keygen(NULL, NULL, type->algorithm);
    if (recipe->key_type == CONSTANT_OPENSSL_KEYTYPE_EC) return make_on_curve(recipe->curve);
    if (bits < FEWEST_BITS) {
        builtin_warning("Private key length must be at least %d bits, configured to %d", FEWEST_BITS, bits);
        return NULL;
    }
    return recipe->key_type == CONSTANT_OPENSSL_KEYTYPE_RSA ? EVP_RSA_gen(bits) : make_in_new_group(type, bits);
}
