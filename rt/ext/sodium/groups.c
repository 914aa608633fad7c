// rt/ext/sodium/groups.c: arithmetic on Curve25519 and in the Ristretto group.
#include "rt/ext/sodium/library.h"

String *php_sodium_crypto_scalarmult(String *n, String *p) {
    if (!HAS_SIZE(n, 1, SCALARMULT_SCALARBYTES) || !HAS_SIZE(p, 2, SCALARMULT_BYTES)) return NULL;
    String *product = nacl_output(SIZE(SCALARMULT_BYTES));
    return nacl_result(product, crypto_scalarmult(BYTES(product), BYTES(n), BYTES(p)));
}

String *php_sodium_crypto_scalarmult_ristretto255(String *n, String *p) {
    if (!HAS_SIZE(n, 1, SCALARMULT_RISTRETTO255_SCALARBYTES) || !HAS_SIZE(p, 2, SCALARMULT_RISTRETTO255_BYTES))
        return NULL;
    unsigned char product[SIZE(SCALARMULT_RISTRETTO255_BYTES)];
    if (crypto_scalarmult_ristretto255(product, BYTES(n), BYTES(p))) return nacl_fail("Result is identity element");
    return string_new((char *)product, sizeof product);
}

String *php_sodium_crypto_scalarmult_ristretto255_base(String *n) {
    if (!HAS_SIZE(n, 1, SCALARMULT_RISTRETTO255_SCALARBYTES)) return NULL;
    unsigned char product[SIZE(SCALARMULT_RISTRETTO255_BYTES)];
    if (crypto_scalarmult_ristretto255_base(product, BYTES(n))) return nacl_refuse(1, "must not be zero");
    return string_new((char *)product, sizeof product);
}

// Points.

static String *new_point(void) { return nacl_output(SIZE(CORE_RISTRETTO255_BYTES)); }
static bool is_point_sized(const String *point, uint32_t position) {
    return HAS_SIZE(point, position, CORE_RISTRETTO255_BYTES);
}

static String *combine_points(__typeof__(crypto_core_ristretto255_add) *combine, const String *p, const String *q) {
    if (!is_point_sized(p, 1) || !is_point_sized(q, 2)) return NULL;
    String *point = new_point();
    return nacl_result(point, combine(BYTES(point), BYTES(p), BYTES(q)));
}

String *php_sodium_crypto_core_ristretto255_add(String *p, String *q) {
    return combine_points(crypto_core_ristretto255_add, p, q);
}
String *php_sodium_crypto_core_ristretto255_sub(String *p, String *q) {
    return combine_points(crypto_core_ristretto255_sub, p, q);
}

String *php_sodium_crypto_core_ristretto255_from_hash(String *s) {
    if (!HAS_SIZE(s, 1, CORE_RISTRETTO255_HASHBYTES)) return NULL;
    String *point = new_point();
    return nacl_result(point, crypto_core_ristretto255_from_hash(BYTES(point), BYTES(s)));
}

bool php_sodium_crypto_core_ristretto255_is_valid_point(String *s) {
    return is_point_sized(s, 1) && crypto_core_ristretto255_is_valid_point(BYTES(s));
}

String *php_sodium_crypto_core_ristretto255_random(void) {
    String *point = new_point();
    crypto_core_ristretto255_random(BYTES(point));
    return point;
}

// Scalars.

static String *new_scalar(void) { return nacl_output(SIZE(CORE_RISTRETTO255_SCALARBYTES)); }
static bool is_scalar(const String *scalar, uint32_t position) {
    return HAS_SIZE(scalar, position, CORE_RISTRETTO255_SCALARBYTES);
}

static String *combine_scalars(__typeof__(crypto_core_ristretto255_scalar_add) *combine, const String *x,
                               const String *y) {
    if (!is_scalar(x, 1) || !is_scalar(y, 2)) return NULL;
    String *scalar = new_scalar();
    combine(BYTES(scalar), BYTES(x), BYTES(y));
    return scalar;
}

static String *map_scalar(__typeof__(crypto_core_ristretto255_scalar_negate) *map, const String *s) {
    String *scalar = new_scalar();
    map(BYTES(scalar), BYTES(s));
    return scalar;
}

String *php_sodium_crypto_core_ristretto255_scalar_add(String *x, String *y) {
    return combine_scalars(crypto_core_ristretto255_scalar_add, x, y);
}
String *php_sodium_crypto_core_ristretto255_scalar_sub(String *x, String *y) {
    return combine_scalars(crypto_core_ristretto255_scalar_sub, x, y);
}
String *php_sodium_crypto_core_ristretto255_scalar_mul(String *x, String *y) {
    return combine_scalars(crypto_core_ristretto255_scalar_mul, x, y);
}

String *php_sodium_crypto_core_ristretto255_scalar_complement(String *s) {
    return is_scalar(s, 1) ? map_scalar(crypto_core_ristretto255_scalar_complement, s) : NULL;
}

String *php_sodium_crypto_core_ristretto255_scalar_negate(String *s) {
    return is_scalar(s, 1) ? map_scalar(crypto_core_ristretto255_scalar_negate, s) : NULL;
}

String *php_sodium_crypto_core_ristretto255_scalar_reduce(String *s) {
    return HAS_SIZE(s, 1, CORE_RISTRETTO255_NONREDUCEDSCALARBYTES)
               ? map_scalar(crypto_core_ristretto255_scalar_reduce, s)
               : NULL;
}

String *php_sodium_crypto_core_ristretto255_scalar_invert(String *s) {
    if (!is_scalar(s, 1)) return NULL;
    String *scalar = new_scalar();
    return nacl_result(scalar, crypto_core_ristretto255_scalar_invert(BYTES(scalar), BYTES(s)));
}

String *php_sodium_crypto_core_ristretto255_scalar_random(void) {
    String *scalar = new_scalar();
    crypto_core_ristretto255_scalar_random(BYTES(scalar));
    return scalar;
}
