// rt/ext/bcmath/functions.c: the bc functions, which take and give strings.
#include "bcmath_stubs.h"
#include "rt/ext/bcmath/big_decimal.h"

bool ini_accept_BCMATH_SCALE(String *value, UNUSED IniStage stage) {
    return (uint64_t)ini_parse_quantity_or_warn(INI_BCMATH_SCALE, value, false) <= INT32_MAX;
}

bool bcmath_scale_argument(Value given, uint32_t position, size_t otherwise, size_t *scale) {
    *scale = given.tag == TAG_INT ? (size_t)given.integer : otherwise;
    if (given.tag == TAG_INT && *scale > INT32_MAX && !has_thrown())
        throw_argument_error(CLASS(ValueError), position, "must be between 0 and %d", INT32_MAX);
    return !has_thrown();
}

static size_t read_scale(Value given, uint32_t position) {
    size_t scale;
    bcmath_scale_argument(given, position, (size_t)ini_int(INI_BCMATH_SCALE), &scale);
    return scale;
}

// False if anything has been thrown.
static bool require(bool condition, uint32_t position, const char *complaint) {
    if (!condition && !has_thrown()) throw_argument_error(CLASS(ValueError), position, "%s", complaint);
    return !has_thrown();
}

static BigDecimal read_number(const String *text, uint32_t position) {
    BigDecimal number = big_parse(text);
    require(number.digits, position, "is not well-formed");
    return number;
}

static String *finish(OWNED BigDecimal number, size_t scale) {
    String *text = number.digits ? big_to_string(number, scale) : NULL;
    big_release(&number);
    return text;
}

int64_t php_bcscale(Value given) {
    int64_t previous = ini_int(INI_BCMATH_SCALE);
    String *text = string_from_int((int64_t)read_scale(given, 1));
    if (given.tag == TAG_INT && !has_thrown()) ini_set(INI_BCMATH_SCALE, text);
    string_release(text);
    return previous;
}

#define OF_TWO(type, name, expression)                              \
    type php_bc##name(String *first, String *second, Value given) { \
        size_t scale = read_scale(given, 3);                        \
        SCOPED BigDecimal left = read_number(first, 1);             \
        SCOPED BigDecimal right = read_number(second, 2);           \
        return has_thrown() ? 0 : (expression);                     \
    }

static Array *quotient_and_remainder(BigDecimal dividend, BigDecimal divisor, size_t scale) {
    String *quotient = finish(big_divide(dividend, divisor, 0), 0);
    if (!quotient) return NULL;
    Array *pair = array_new(2);
    array_append(pair, value_string(quotient));
    array_append(pair, value_string(finish(big_remainder(dividend, divisor), scale)));
    return pair;
}

static String *power(BigDecimal base, BigDecimal count, size_t scale) {
    int64_t exponent = 0;
    const char *complaint = bcmath_read_exponent(count, &exponent);
    return require(!complaint, 2, complaint) ? finish(big_power(base, exponent, scale), scale) : NULL;
}

// clang-format off
OF_TWO(String *, add, finish(big_add(left, right), scale))
OF_TWO(String *, sub, finish(big_subtract(left, right), scale))
OF_TWO(String *, mul, finish(big_multiply(left, right), scale))
OF_TWO(String *, div, finish(big_divide(left, right, scale), scale))
OF_TWO(String *, mod, finish(big_remainder(left, right), scale))
OF_TWO(Array *, divmod, quotient_and_remainder(left, right, scale))
OF_TWO(String *, pow, power(left, right, scale))
OF_TWO(int64_t, comp, big_compare(left, right, scale))
// clang-format on

String *php_bcpowmod(String *first, String *second, String *third, Value given) {
    static const char fractional[] = "cannot have a fractional part";
    size_t scale = read_scale(given, 4);
    SCOPED BigDecimal base = read_number(first, 1);
    SCOPED BigDecimal exponent = read_number(second, 2);
    SCOPED BigDecimal modulus = read_number(third, 3);
    bool is_valid = !has_thrown() && require(!big_least_scale(base), 1, fractional) &&
                    require(!big_least_scale(exponent), 2, fractional) &&
                    require(!exponent.is_negative, 2, "must be greater than or equal to 0") &&
                    require(!big_least_scale(modulus), 3, fractional);
    return is_valid ? finish(big_power_modulo(base, exponent, modulus), scale) : NULL;
}

String *php_bcsqrt(String *text, Value given) {
    size_t scale = read_scale(given, 2);
    SCOPED BigDecimal number = read_number(text, 1);
    return require(!number.is_negative, 1, "must be greater than or equal to 0")
               ? finish(big_square_root(number, scale), scale)
               : NULL;
}

static String *rounded(const String *text, int64_t precision, Rounding mode) {
    SCOPED BigDecimal number = read_number(text, 1);
    return has_thrown() ? NULL : finish(big_round(number, precision, mode), precision < 0 ? 0 : (size_t)precision);
}

String *php_bcfloor(String *text) { return rounded(text, 0, ROUND_NEGATIVE_INFINITY); }
String *php_bcceil(String *text) { return rounded(text, 0, ROUND_POSITIVE_INFINITY); }

bool bcmath_precision_argument(int64_t precision, uint32_t position) {
    return require(precision <= INT32_MAX, position, "must be between -9223372036854775808 and 2147483647");
}

String *php_bcround(String *text, int64_t precision, Object *mode) {
    return bcmath_precision_argument(precision, 2) ? rounded(text, precision, rounding_of_case(mode)) : NULL;
}
