#include "rt/ext/openssl/key_types.h"

#include <limits.h>
#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/param_build.h>

#include "openssl_stubs.h"
#include "rt/ext/openssl/objects.h"

#define PAIR \
    {"priv_key", OSSL_PKEY_PARAM_PRIV_KEY}, { "pub_key", OSSL_PKEY_PARAM_PUB_KEY }
static const KeyPart pair[] = {PAIR, {0}};
static const KeyPart group_and_pair[] = {
    {"p", OSSL_PKEY_PARAM_FFC_P}, {"q", OSSL_PKEY_PARAM_FFC_Q}, {"g", OSSL_PKEY_PARAM_FFC_G}, PAIR, {0}};
static const KeyPart point[] = {
    {"x", OSSL_PKEY_PARAM_EC_PUB_X}, {"y", OSSL_PKEY_PARAM_EC_PUB_Y}, {"d", OSSL_PKEY_PARAM_PRIV_KEY}, {0}};
static const KeyPart rsa_parts[] = {{"n", OSSL_PKEY_PARAM_RSA_N},
                                    {"e", OSSL_PKEY_PARAM_RSA_E},
                                    {"d", OSSL_PKEY_PARAM_RSA_D},
                                    {"p", OSSL_PKEY_PARAM_RSA_FACTOR1},
                                    {"q", OSSL_PKEY_PARAM_RSA_FACTOR2},
                                    {"dmp1", OSSL_PKEY_PARAM_RSA_EXPONENT1},
                                    {"dmq1", OSSL_PKEY_PARAM_RSA_EXPONENT2},
                                    {"iqmp", OSSL_PKEY_PARAM_RSA_COEFFICIENT1},
                                    {0}};

const KeyType key_types[KEY_TYPE_COUNT] = {
    [CONSTANT_OPENSSL_KEYTYPE_RSA] = {"rsa", "RSA", rsa_parts, false},
    [CONSTANT_OPENSSL_KEYTYPE_DSA] = {"dsa", "DSA", group_and_pair, false},
    [CONSTANT_OPENSSL_KEYTYPE_DH] = {"dh", "DH", group_and_pair, false},
    [CONSTANT_OPENSSL_KEYTYPE_EC] = {"ec", "EC", point, false},
    [CONSTANT_OPENSSL_KEYTYPE_X25519] = {"x25519", "X25519", pair, true},
    [CONSTANT_OPENSSL_KEYTYPE_ED25519] = {"ed25519", "ED25519", pair, true},
    [CONSTANT_OPENSSL_KEYTYPE_X448] = {"x448", "X448", pair, true},
    [CONSTANT_OPENSSL_KEYTYPE_ED448] = {"ed448", "ED448", pair, true},
};

static int type_number(const KeyType *type) { return (int)(type - key_types); }

// Reading.

static String *read_part(const EVP_PKEY *key, const char *parameter, bool is_raw) {
    unsigned char raw[64];
    size_t length;
    if (is_raw)
        return EVP_PKEY_get_octet_string_param(key, parameter, raw, sizeof raw, &length)
                   ? string_new((char *)raw, length)
                   : NULL;
    HELD(BIGNUM) number = NULL;
    if (!EVP_PKEY_get_bn_param(key, parameter, &number)) return NULL;
    String *bytes = string_allocate((size_t)BN_num_bytes(number));
    BN_bn2bin(number, octets(bytes));
    return bytes;
}

static void describe_curve(Array *parts, const EVP_PKEY *key) {
    char name[80], dotted[80];
    if (!EVP_PKEY_get_group_name(key, name, sizeof name, NULL)) return;
    array_set_c(parts, "curve_name", value_from_c(name));
    if (OBJ_obj2txt(dotted, sizeof dotted, OBJ_nid2obj(OBJ_sn2nid(name)), true) > 0)
        array_set_c(parts, "curve_oid", value_from_c(dotted));
}

Array *key_to_parts(const KeyType *type, const EVP_PKEY *key) {
    Array *parts = array_new_hashed(0);
    if (type_number(type) == CONSTANT_OPENSSL_KEYTYPE_EC) describe_curve(parts, key);
    for (const KeyPart *part = type->parts; part->name; part++) {
        bool is_hidden = type_number(type) == CONSTANT_OPENSSL_KEYTYPE_DH && strcmp(part->name, "q") == 0;
        String *bytes = is_hidden ? NULL : read_part(key, part->parameter, type->is_raw);
        if (bytes) array_set_c(parts, part->name, value_string(bytes));
    }
    return parts;
}

// Building.

// The builder only points to what it is given, so the numbers come from `pool` and the points lie here.
typedef struct Draft {
    const Array *parts;
    const char *algorithm;
    OSSL_PARAM_BLD *builder;
    BN_CTX *pool;
    unsigned char *generator, *public_point;
    bool has_public, has_private;
} Draft;

// NULL if it was not given.
static BIGNUM *number_in(const Draft *draft, const char *name) {
    const String *bytes = text_in(draft->parts, name);
    return bytes && bytes->length <= INT_MAX ? BN_bin2bn(octets(bytes), (int)bytes->length, BN_CTX_get(draft->pool))
                                             : NULL;
}

static bool add_number(const Draft *draft, const char *parameter, const BIGNUM *number) {
    return number && OSSL_PARAM_BLD_push_BN(draft->builder, parameter, number);
}

static bool add_bytes(const Draft *draft, const char *parameter, const String *bytes) {
    return bytes && bytes->length &&
           OSSL_PARAM_BLD_push_octet_string(draft->builder, parameter, bytes->bytes, bytes->length);
}

static void add_numbers(const Draft *draft, const KeyPart *part) {
    for (; part->name; part++) add_number(draft, part->parameter, number_in(draft, part->name));
}

static bool draft_rsa(Draft *draft) {
    add_numbers(draft, rsa_parts);
    return draft->has_private = text_in(draft->parts, "n") && text_in(draft->parts, "d");
}

static bool draft_in_group(Draft *draft, bool needs_order) {
    BIGNUM *prime = number_in(draft, "p"), *generator = number_in(draft, "g"), *secret = number_in(draft, "priv_key");
    if (!prime || !generator || (needs_order && !text_in(draft->parts, "q"))) return false;
    add_numbers(draft, group_and_pair);
    draft->has_private = secret;
    draft->has_public = text_in(draft->parts, "pub_key");
    if (!secret || draft->has_public) return true;
    BIGNUM *power = BN_CTX_get(draft->pool);
    BN_set_flags(secret, BN_FLG_CONSTTIME);
    return BN_mod_exp(power, generator, secret, prime, draft->pool) &&
           add_number(draft, OSSL_PKEY_PARAM_PUB_KEY, power);
}

static bool draft_raw(Draft *draft) {
    draft->has_private = add_bytes(draft, OSSL_PKEY_PARAM_PRIV_KEY, text_in(draft->parts, "priv_key"));
    draft->has_public = add_bytes(draft, OSSL_PKEY_PARAM_PUB_KEY, text_in(draft->parts, "pub_key"));
    return true;
}

DEFINE_HELD(EC_GROUP, EC_GROUP_free)
DEFINE_HELD(EC_POINT, EC_POINT_free)

static bool add_point(Draft *draft, const char *parameter, const EC_GROUP *curve, const EC_POINT *place,
                      unsigned char **kept) {
    size_t length = EC_POINT_point2buf(curve, place, POINT_CONVERSION_UNCOMPRESSED, kept, draft->pool);
    return length && OSSL_PARAM_BLD_push_octet_string(draft->builder, parameter, *kept, length);
}

static EC_GROUP *named_curve(Draft *draft, const String *name) {
    int number = OBJ_sn2nid(name->bytes);
    if (!number) {
        builtin_warning("Unknown elliptic curve (short) name %s", name->bytes);
        return NULL;
    }
    if (number == NID_sm2) draft->algorithm = "SM2";
    OSSL_PARAM_BLD_push_utf8_string(draft->builder, OSSL_PKEY_PARAM_GROUP_NAME, OBJ_nid2sn(number), 0);
    return EC_GROUP_new_by_curve_name(number);
}

static bool read_generator(const Draft *draft, const EC_GROUP *curve, EC_POINT *generator) {
    const String *encoded = text_in(draft->parts, "generator");
    if (encoded && encoded->length)
        return EC_POINT_oct2point(curve, generator, octets(encoded), encoded->length, draft->pool);
    const BIGNUM *x = number_in(draft, "g_x"), *y = number_in(draft, "g_y");
    if (!x || !y) return REFUSE("Missing params: generator or g_x and g_y");
    return EC_POINT_set_affine_coordinates(curve, generator, x, y, draft->pool);
}

static EC_GROUP *explicit_curve(Draft *draft) {
    const BIGNUM *prime = number_in(draft, "p"), *a = number_in(draft, "a"), *b = number_in(draft, "b"),
                 *order = number_in(draft, "order"), *cofactor = number_in(draft, "cofactor");
    if (!prime || !a || !b || !order) {
        builtin_warning("Missing params: curve_name%s", prime || a || b || order ? " or p, a, b, order" : "");
        return NULL;
    }
    HELD(EC_GROUP) curve = EC_GROUP_new_curve_GFp(prime, a, b, draft->pool);
    HELD(EC_POINT) generator = curve ? EC_POINT_new(curve) : NULL;
    if (!generator || !read_generator(draft, curve, generator) ||
        !EC_GROUP_set_generator(curve, generator, order, cofactor))
        return NULL;
    OSSL_PARAM_BLD_push_utf8_string(draft->builder, OSSL_PKEY_PARAM_EC_FIELD_TYPE, SN_X9_62_prime_field, 0);
    add_number(draft, OSSL_PKEY_PARAM_EC_P, prime);
    add_number(draft, OSSL_PKEY_PARAM_EC_A, a);
    add_number(draft, OSSL_PKEY_PARAM_EC_B, b);
    add_number(draft, OSSL_PKEY_PARAM_EC_ORDER, order);
    add_number(draft, OSSL_PKEY_PARAM_EC_COFACTOR, cofactor);
    add_bytes(draft, OSSL_PKEY_PARAM_EC_SEED, text_in(draft->parts, "seed"));
    return add_point(draft, OSSL_PKEY_PARAM_EC_GENERATOR, curve, generator, &draft->generator) ? TAKE(curve) : NULL;
}

static bool draft_on_curve(Draft *draft) {
    const String *name = text_in(draft->parts, "curve_name");
    HELD(EC_GROUP) curve = name && name->length ? named_curve(draft, name) : explicit_curve(draft);
    if (!curve) return false;
    const BIGNUM *secret = number_in(draft, "d"), *x = number_in(draft, "x"), *y = number_in(draft, "y");
    draft->has_private = add_number(draft, OSSL_PKEY_PARAM_PRIV_KEY, secret);
    draft->has_public = x && y;
    if (!secret && !draft->has_public) return true;
    HELD(EC_POINT) place = EC_POINT_new(curve);
    return (secret ? EC_POINT_mul(curve, place, secret, NULL, NULL, draft->pool)
                   : EC_POINT_set_affine_coordinates(curve, place, x, y, draft->pool)) &&
           add_point(draft, OSSL_PKEY_PARAM_PUB_KEY, curve, place, &draft->public_point);
}

static bool fill_draft(Draft *draft, const KeyType *type) {
    switch (type_number(type)) {
    case CONSTANT_OPENSSL_KEYTYPE_RSA: return draft_rsa(draft);
    case CONSTANT_OPENSSL_KEYTYPE_DSA: return draft_in_group(draft, true);
    case CONSTANT_OPENSSL_KEYTYPE_DH: return draft_in_group(draft, false);
    case CONSTANT_OPENSSL_KEYTYPE_EC: return draft_on_curve(draft);
    default: return draft_raw(draft);
    }
}

EVP_PKEY *key_generate_like(EVP_PKEY *model) {
    HELD(EVP_PKEY_CTX) maker = EVP_PKEY_CTX_new_from_pkey(NULL, model, NULL);
    EVP_PKEY *key = NULL;
    return maker && EVP_PKEY_keygen_init(maker) > 0 && EVP_PKEY_keygen(maker, &key) > 0 ? key : NULL;
}

DEFINE_HELD(OSSL_PARAM, OSSL_PARAM_free)

static EVP_PKEY *finish_draft(const Draft *draft, bool is_raw) {
    bool is_given = draft->has_public || draft->has_private;
    if (is_raw && !is_given) return EVP_PKEY_Q_keygen(NULL, NULL, draft->algorithm);
    HELD(OSSL_PARAM) parameters = OSSL_PARAM_BLD_to_param(draft->builder);
    HELD(EVP_PKEY_CTX) maker = EVP_PKEY_CTX_new_from_name(NULL, draft->algorithm, NULL);
    HELD(EVP_PKEY) key = NULL;
    if (!parameters || EVP_PKEY_fromdata_init(maker) <= 0 ||
        EVP_PKEY_fromdata(maker, &key, is_given ? EVP_PKEY_KEYPAIR : EVP_PKEY_KEY_PARAMETERS, parameters) <= 0)
        return NULL;
    return is_given ? TAKE(key) : key_generate_like(key);
}

Value key_from_parts(const KeyType *type, const Array *parts) {
    Draft draft = {parts, type->algorithm, OSSL_PARAM_BLD_new(), .pool = BN_CTX_new()};
    BN_CTX_start(draft.pool);
    EVP_PKEY *key = fill_draft(&draft, type) ? finish_draft(&draft, type->is_raw) : NULL;
    OSSL_PARAM_BLD_free(draft.builder);
    BN_CTX_end(draft.pool);
    BN_CTX_free(draft.pool);
    OPENSSL_free(draft.generator);
    OPENSSL_free(draft.public_point);
    return key_to_object(key, draft.has_private || !draft.has_public);
}
