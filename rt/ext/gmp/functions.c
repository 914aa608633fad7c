// rt/ext/gmp/functions.c: the gmp_ functions.
#include <limits.h>
#include <math.h>

#include "random_stubs.h"
#include "rt/ext/gmp/integer.h"

Value compute_GMP_VERSION(void) { return value_from_c(gmp_version); }

// Throws the ValueError unless the condition holds. False if anything has been thrown.
static bool require(bool condition, uint32_t position, const char *complaint) {
    if (!condition && !has_thrown()) throw_argument_error(CLASS(ValueError), position, "%s", complaint);
    return !has_thrown();
}

static bool require_natural(int64_t sign, uint32_t position) {
    return require(sign >= 0, position, "must be greater than or equal to 0");
}

static bool require_divisor(mpz_srcptr divisor, const char *complaint) {
    if (!mpz_sgn(divisor) && !has_thrown()) throw_argument_error(CLASS(DivisionByZeroError), 2, "%s", complaint);
    return !has_thrown();
}

// A new object, whose number is the first argument of the function. NULL after a throw.
#define COMPUTED(function, ...)                                  \
    __extension__({                                              \
        Object *result_ = has_thrown() ? NULL : integer_new();   \
        if (result_) function(integer_of(result_), __VA_ARGS__); \
        result_;                                                 \
    })

// The same for a function with two results.
#define COMPUTED_PAIR(function, ...)                                                              \
    __extension__({                                                                               \
        Array *pair_ = has_thrown() ? NULL : array_new(2);                                        \
        for (int i_ = 0; pair_ && i_ < 2; i_++) array_append(pair_, value_object(integer_new())); \
        if (pair_) function(number_at(pair_, 0), number_at(pair_, 1), __VA_ARGS__);               \
        pair_;                                                                                    \
    })

static mpz_ptr number_at(const Array *list, int64_t index) { return integer_of(array_find_int(list, index)->object); }

#define UNARY(type, name, expression)  \
    type php_gmp_##name(Value value) { \
        OPERAND(number, value, 1);     \
        return expression;             \
    }
#define BINARY(type, name, expression)               \
    type php_gmp_##name(Value first, Value second) { \
        OPERAND(left, first, 1);                     \
        OPERAND(right, second, 2);                   \
        return expression;                           \
    }

static int64_t sign_of(int order) { return (order > 0) - (order < 0); }

// clang-format off
UNARY(Object *, neg, COMPUTED(mpz_neg, number))
UNARY(Object *, abs, COMPUTED(mpz_abs, number))
UNARY(Object *, com, COMPUTED(mpz_com, number))
UNARY(Object *, nextprime, COMPUTED(mpz_nextprime, number))
UNARY(Object *, sqrt, require_natural(mpz_sgn(number), 1) ? COMPUTED(mpz_sqrt, number) : NULL)
UNARY(Array *, sqrtrem, require_natural(mpz_sgn(number), 1) ? COMPUTED_PAIR(mpz_sqrtrem, number) : NULL)
UNARY(int64_t, intval, integer_to_int(number))
UNARY(int64_t, sign, mpz_sgn(number))
UNARY(int64_t, popcount, (long)mpz_popcount(number))
UNARY(bool, perfect_square, mpz_perfect_square_p(number))
UNARY(bool, perfect_power, mpz_perfect_power_p(number))
BINARY(Object *, add, COMPUTED(mpz_add, left, right))
BINARY(Object *, sub, COMPUTED(mpz_sub, left, right))
BINARY(Object *, mul, COMPUTED(mpz_mul, left, right))
BINARY(Object *, gcd, COMPUTED(mpz_gcd, left, right))
BINARY(Object *, lcm, COMPUTED(mpz_lcm, left, right))
BINARY(Object *, and, COMPUTED(mpz_and, left, right))
BINARY(Object *, or, COMPUTED(mpz_ior, left, right))
BINARY(Object *, xor, COMPUTED(mpz_xor, left, right))
BINARY(Object *, mod, require_divisor(right, "Modulo by zero") ? COMPUTED(mpz_mod, left, right) : NULL)
BINARY(Object *, divexact, require_divisor(right, "Division by zero") ? COMPUTED(mpz_divexact, left, right) : NULL)
BINARY(int64_t, cmp, sign_of(mpz_cmp(left, right)))
BINARY(int64_t, jacobi, mpz_kronecker(left, right))
BINARY(int64_t, hamdist, (long)mpz_hamdist(left, right))
// clang-format on

Object *php_gmp_init(Value source, int64_t base) {
    Object *result = integer_new();
    php_GMP____construct(result, source, base);
    return result;
}

String *php_gmp_strval(Value value, int64_t base) {
    OPERAND(number, value, 1);
    bool is_base = (base >= 2 && base <= 62) || (base <= -2 && base >= -36);
    return require(is_base, 2, "must be between 2 and 62, or -2 and -36") ? integer_to_string(number, (int)base) : NULL;
}

typedef struct Words {
    int order, endianness;
} Words;

static bool read_words(int64_t size, int64_t flags, Words *words) {
    int64_t order = flags & (CONSTANT_GMP_MSW_FIRST | CONSTANT_GMP_LSW_FIRST);
    int64_t endianness = flags & (CONSTANT_GMP_LITTLE_ENDIAN | CONSTANT_GMP_BIG_ENDIAN | CONSTANT_GMP_NATIVE_ENDIAN);
    *words = (Words){order == CONSTANT_GMP_LSW_FIRST ? -1 : 1,
                     (endianness == CONSTANT_GMP_BIG_ENDIAN) - (endianness == CONSTANT_GMP_LITTLE_ENDIAN)};
    return require(size >= 1, 2, "must be greater than or equal to 1") &&
           require(!(order & (order - 1)), 3, "cannot use multiple word order options") &&
           require(!(endianness & (endianness - 1)), 3, "cannot use multiple endian options");
}

Object *php_gmp_import(String *data, int64_t size, int64_t flags) {
    Words words;
    if (read_words(size, flags, &words))
        require(data->length % (size_t)size == 0, 1, "must be a multiple of argument #2 ($word_size)");
    return COMPUTED(mpz_import, data->length / (size_t)size, words.order, (size_t)size, words.endianness, 0,
                    data->bytes);
}

String *php_gmp_export(Value value, int64_t size, int64_t flags) {
    OPERAND(number, value, 1);
    Words words;
    if (!read_words(size, flags, &words) || !mpz_sgn(number)) return string_empty();
    if (!require((uint64_t)size <= SIZE_MAX / 4 / CHAR_BIT, 2, "is too large for argument #1 ($num)")) return NULL;
    size_t word_bits = (size_t)size * CHAR_BIT;
    String *data = string_allocate((mpz_sizeinbase(number, 2) + word_bits - 1) / word_bits * (size_t)size);
    mpz_export(data->bytes, NULL, words.order, (size_t)size, words.endianness, 0, number);
    return data;
}

#define DIVISION(type, name, computed, suffix)                                              \
    type php_gmp_##name(Value first, Value second, int64_t mode) {                          \
        OPERAND(dividend, first, 1);                                                        \
        OPERAND(divisor, second, 2);                                                        \
        require_divisor(divisor, "Division by zero");                                       \
        require((uint64_t)mode <= CONSTANT_GMP_ROUND_MINUSINF, 3,                           \
                "must be one of GMP_ROUND_ZERO, GMP_ROUND_PLUSINF, or GMP_ROUND_MINUSINF"); \
        return computed((mode == CONSTANT_GMP_ROUND_ZERO      ? mpz_tdiv_##suffix           \
                         : mode == CONSTANT_GMP_ROUND_PLUSINF ? mpz_cdiv_##suffix           \
                                                              : mpz_fdiv_##suffix),         \
                        dividend, divisor);                                                 \
    }

// clang-format off
DIVISION(Object *, div_q, COMPUTED, q)
DIVISION(Object *, div_r, COMPUTED, r)
DIVISION(Array *, div_qr, COMPUTED_PAIR, qr)
// clang-format on

Object *php_gmp_fact(Value value) {
    OPERAND(number, value, 1);
    if (require_natural(mpz_sgn(number), 1) && mpz_sgn(number))
        integer_check_size(mpz_get_d(number) * log2(mpz_get_d(number)));
    return COMPUTED(mpz_fac_ui, mpz_get_ui(number));
}

Object *php_gmp_binomial(Value value, int64_t chosen) {
    OPERAND(number, value, 1);
    require_natural(chosen, 2);
    return COMPUTED(mpz_bin_ui, number, count_for_gmp(chosen));
}

static void check_root(mpz_srcptr number, int64_t degree, const char *complaint) {
    require(degree > 0, 2, complaint);
    require(degree % 2 || mpz_sgn(number) >= 0, 2, "must be odd if argument #1 ($a) is negative");
}

Object *php_gmp_root(Value value, int64_t degree) {
    OPERAND(number, value, 1);
    check_root(number, degree, "must be greater than 0");
    return COMPUTED(mpz_root, number, count_for_gmp(degree));
}

Array *php_gmp_rootrem(Value value, int64_t degree) {
    OPERAND(number, value, 1);
    check_root(number, degree, "must be greater than or equal to 1");
    return COMPUTED_PAIR(mpz_rootrem, number, count_for_gmp(degree));
}

Object *php_gmp_pow(Value value, int64_t exponent) {
    OPERAND(base, value, 1);
    require_natural(exponent, 2);
    return COMPUTED(integer_power, base, count_for_gmp(exponent));
}

Object *php_gmp_powm(Value first, Value second, Value third) {
    OPERAND(base, first, 1);
    OPERAND(exponent, second, 2);
    OPERAND(modulus, third, 3);
    if (require_natural(mpz_sgn(exponent), 2) && !mpz_sgn(modulus))
        throw_error(CLASS(DivisionByZeroError), "Modulo by zero");
    return COMPUTED(mpz_powm, base, exponent, modulus);
}

int64_t php_gmp_prob_prime(Value value, int64_t repetitions) {
    OPERAND(number, value, 1);
    return mpz_probab_prime_p(number, (int)repetitions);
}

Array *php_gmp_gcdext(Value first, Value second) {
    OPERAND(left, first, 1);
    OPERAND(right, second, 2);
    if (has_thrown()) return NULL;
    Object *divisor = integer_new(), *left_factor = integer_new(), *right_factor = integer_new();
    mpz_gcdext(integer_of(divisor), integer_of(left_factor), integer_of(right_factor), left, right);
    Array *result = array_new_hashed(3);
    array_set_c(result, "g", value_object(divisor));
    array_set_c(result, "s", value_object(left_factor));
    array_set_c(result, "t", value_object(right_factor));
    return result;
}

Value php_gmp_invert(Value first, Value second) {
    OPERAND(number, first, 1);
    OPERAND(modulus, second, 2);
    if (!has_thrown() && !mpz_sgn(modulus)) throw_error(CLASS(DivisionByZeroError), "Division by zero");
    if (has_thrown()) return VALUE_NULL;
    Value result = value_object(integer_new());
    if (!mpz_invert(integer_of(result.object), number, modulus)) value_replace(&result, VALUE_FALSE);
    return result;
}

static bool require_bit(int64_t index) {
    if (!has_thrown() && (index < 0 || index / GMP_NUMB_BITS >= INT_MAX))
        throw_argument_error(CLASS(ValueError), 2, "must be between 0 and %d * %d", INT_MAX, GMP_NUMB_BITS);
    return !has_thrown();
}

void php_gmp_setbit(Object *number, int64_t index, bool is_set) {
    if (require_bit(index)) (is_set ? mpz_setbit : mpz_clrbit)(integer_of(number), (mp_bitcnt_t)index);
}

void php_gmp_clrbit(Object *number, int64_t index) { php_gmp_setbit(number, index, false); }

bool php_gmp_testbit(Value value, int64_t index) {
    OPERAND(number, value, 1);
    return require_bit(index) && mpz_tstbit(number, (mp_bitcnt_t)index);
}

int64_t php_gmp_scan0(Value value, int64_t start) {
    OPERAND(number, value, 1);
    return require_bit(start) ? (long)mpz_scan0(number, (mp_bitcnt_t)start) : 0;
}

int64_t php_gmp_scan1(Value value, int64_t start) {
    OPERAND(number, value, 1);
    return require_bit(start) ? (long)mpz_scan1(number, (mp_bitcnt_t)start) : 0;
}

static void start_generator(void *generator) {
    integers_prepare();
    gmp_randinit_mt(generator);
    gmp_randseed_ui(generator, (unsigned long)php_random_int(0, INT64_MAX));
}

static void finish_generator(void *generator) { gmp_randclear(generator); }

static void *generator(void) {
    static StateKey key = {.size = sizeof(gmp_randstate_t), .start = start_generator, .finish = finish_generator};
    return request_state(&key);
}

void php_gmp_random_seed(Value value) {
    OPERAND(seed, value, 1);
    if (!has_thrown()) gmp_randseed(generator(), seed);
}

Object *php_gmp_random_bits(int64_t bits) {
    require(bits >= 1 && bits <= UINT32_MAX, 1, "must be between 1 and 4294967295");
    return COMPUTED(mpz_urandomb, generator(), (mp_bitcnt_t)bits);
}

static void choose_between(mpz_ptr result, mpz_srcptr least, mpz_srcptr most) {
    mpz_sub(result, most, least);
    mpz_add_ui(result, result, 1);
    mpz_urandomm(result, generator(), result);
    mpz_add(result, result, least);
}

Object *php_gmp_random_range(Value first, Value second) {
    OPERAND(least, first, 1);
    OPERAND(most, second, 2);
    require(mpz_cmp(least, most) < 0, 1, "must be less than argument #2 ($maximum)");
    return COMPUTED(choose_between, least, most);
}
