#include "rt/ext/bcmath/big_decimal.h"

#include <endian.h>

#include "rt/ext/gmp/integer.h"
#include "rt/ext/standard/text.h"

enum { CHUNK_DIGITS = 9, CHUNK = 1000000000, WORD_DIGITS = 18 };

static size_t larger(size_t left, size_t right) { return left > right ? left : right; }

// Takes digits that may have leading zeros.
static BigDecimal make(OWNED String *digits, size_t scale, bool is_negative) {
    size_t zeros = 0;
    while (digits->bytes[zeros] == '0') zeros++;
    if (zeros) {
        memmove(digits->bytes, digits->bytes + zeros, digits->length - zeros);
        digits = string_truncate(digits, string_end(digits) - zeros);
    }
    return (BigDecimal){digits, scale, is_negative && digits->length};
}

static const char *skip_digits(const char *at, const char *end) {
    for (uint64_t word; end - at >= 8; at += 8) {
        memcpy(&word, at, sizeof word);
        if (((word ^ 0x3030303030303030U) | ((word & 0x0F0F0F0F0F0F0F0FU) + 0x0606060606060606U)) & 0xF0F0F0F0F0F0F0F0U)
            break;
    }
    while (byte_is_digit(*at)) at++;
    return at;
}

BigDecimal big_parse(const String *text) {
    const char *end = string_end(text), *start = text->bytes + (text->bytes[0] == '-' || text->bytes[0] == '+');
    const char *point = skip_digits(start, end), *fraction = point + (*point == '.');
    if (skip_digits(fraction, end) != end) return (BigDecimal){0};
    size_t scale = (size_t)(end - fraction);
    String *digits = string_allocate((size_t)(point - start) + scale);
    bytes_copy(bytes_put(digits->bytes, start, (size_t)(point - start)), fraction, scale);
    return make(digits, scale, text->bytes[0] == '-');
}

static BigDecimal from_word(uint64_t word, size_t scale, bool is_negative) {
    char text[INT_TEXT_SIZE], *end = text + sizeof text;
    return (BigDecimal){word ? string_between(unsigned_to_text(word, 10, "0123456789", end), end) : string_empty(),
                        scale, is_negative && word};
}

BigDecimal big_from_int(int64_t integer) { return from_word(int_magnitude(integer), 0, integer < 0); }

static uint64_t word_of(const char *digits, size_t count) {
    uint64_t word = 0;
    while (count--) word = word * 10 + (uint64_t)(*digits++ - '0');
    return word;
}

BigDecimal big_rescale(BigDecimal number, size_t scale) {
    size_t length = number.digits->length;
    if (scale == number.scale || !length) return (BigDecimal){string_retain(number.digits), scale, number.is_negative};
    if (length + scale <= number.scale) return (BigDecimal){string_empty(), scale, false};
    String *digits = string_allocate(length + scale - number.scale);
    bytes_copy(digits->bytes, number.digits->bytes, scale < number.scale ? digits->length : length);
    if (scale > number.scale) memset(digits->bytes + length, '0', scale - number.scale);
    return (BigDecimal){digits, scale, number.is_negative};
}

String *big_to_string(BigDecimal number, size_t scale) {
    SCOPED BigDecimal exact = big_rescale(number, scale);
    size_t length = exact.digits->length, whole = length > scale ? length - scale : 0;
    if (whole && !scale && !exact.is_negative) return string_retain(exact.digits);
    String *text = string_allocate(exact.is_negative + larger(whole, 1) + (scale ? scale + 1 : 0));
    char *at = bytes_put(text->bytes, "-", exact.is_negative);
    at = whole ? bytes_put(at, exact.digits->bytes, whole) : bytes_put(at, "0", 1);
    if (!scale) return text;
    *at++ = '.';
    memset(at, '0', scale - (length - whole));
    bytes_copy(at + scale - (length - whole), exact.digits->bytes + whole, length - whole);
    return text;
}

size_t big_least_scale(BigDecimal number) {
    size_t scale = big_is_zero(number) ? 0 : number.scale;
    for (const char *last = string_end(number.digits) - 1; scale && *last == '0'; last--) scale--;
    return scale;
}

static int compare_digits(const String *left, const String *right) {
    int order = left->length == right->length  ? memcmp(left->bytes, right->bytes, left->length)
                : left->length < right->length ? -1
                                               : 1;
    return (order > 0) - (order < 0);
}

int big_compare(BigDecimal left, BigDecimal right, size_t scale) {
    if (scale > larger(left.scale, right.scale)) scale = larger(left.scale, right.scale);
    SCOPED BigDecimal first = big_rescale(left, scale);
    SCOPED BigDecimal second = big_rescale(right, scale);
    int order = first.is_negative == second.is_negative ? compare_digits(first.digits, second.digits) : 1;
    return first.is_negative ? -order : order;
}

// Eight digits before `end`, one to a byte with the last one lowest. Those before `start` are zeros.
static uint64_t load_digits(const char *start, ptrdiff_t end) {
    uint64_t word = 0;
    if (end < 8) {
        for (ptrdiff_t i = 0; i < end; i++) word = word << 8 | (start[i] & 0x0F);
        return word;
    }
    memcpy(&word, start + end - 8, sizeof word);
    return be64toh(word) & 0x0F0F0F0F0F0F0F0FU;
}

// The sum or difference of magnitudes, the first being the greater. A bias of 0xF6 makes a byte carry at ten.
static String *add_digits(const String *greater, const String *lesser, bool subtracts) {
    const uint64_t ones = 0x0101010101010101U, bias = 0xF6 * ones;
    String *result = string_allocate((greater->length / 8 + 1) * 8);
    uint64_t carry = 0;
    for (ptrdiff_t done = 0; done < (ptrdiff_t)result->length; done += 8) {
        uint64_t left = load_digits(greater->bytes, (ptrdiff_t)greater->length - done);
        uint64_t right = load_digits(lesser->bytes, (ptrdiff_t)lesser->length - done) + carry;
        uint64_t word = subtracts ? left - right : left + right + bias;
        carry = word >> 63 == subtracts;
        word = htobe64((word - (word >> 7 & ones) * 0xF6) | '0' * ones);
        memcpy(result->bytes + result->length - done - 8, &word, sizeof word);
    }
    return result;
}

BigDecimal big_add(BigDecimal left, BigDecimal right) {
    size_t scale = larger(left.scale, right.scale);
    SCOPED BigDecimal first = big_rescale(left, scale);
    SCOPED BigDecimal second = big_rescale(right, scale);
    bool is_first_greater = compare_digits(first.digits, second.digits) >= 0;
    BigDecimal greater = is_first_greater ? first : second, lesser = is_first_greater ? second : first;
    return make(add_digits(greater.digits, lesser.digits, first.is_negative != second.is_negative), scale,
                greater.is_negative);
}

BigDecimal big_subtract(BigDecimal left, BigDecimal right) {
    right.is_negative = !right.is_negative && !big_is_zero(right);
    return big_add(left, right);
}

BigDecimal big_round(BigDecimal number, int64_t precision, Rounding mode) {
    if (precision >= 0 && (size_t)precision >= number.scale) return big_rescale(number, (size_t)precision);
    size_t length = number.digits->length, dropped = number.scale - (size_t)precision;
    size_t kept = length > dropped ? length - dropped : 0;
    const char *rest = number.digits->bytes + kept;
    bool has_tail = *rest && rest[1 + strspn(rest + 1, "0")];
    Remainder remainder = {
        .is_negative = number.is_negative,
        .is_zero = !has_tail && *rest <= '0',
        .follows_odd_digit = kept && rest[-1] % 2,
        .half_order = dropped > length || *rest < '5' ? -1 : *rest > '5' || has_tail,
    };
    SCOPED BigDecimal units = {string_new(number.digits->bytes, kept), 0, number.is_negative && kept};
    SCOPED BigDecimal step = from_word(rounding_goes_away(mode, remainder), 0, number.is_negative);
    SCOPED BigDecimal sum = big_add(units, step);
    BigDecimal result = big_rescale(sum, precision < 0 ? int_magnitude(precision) : 0);
    result.scale = precision < 0 ? 0 : (size_t)precision;
    return result;
}

static void put_chunk(char *target, uint32_t chunk, size_t count) {
    for (; count; chunk /= 10) target[--count] = (char)('0' + chunk % 10);
}

static String *multiply_by_chunk(const String *digits, uint64_t factor) {
    String *product = string_allocate(digits->length + CHUNK_DIGITS);
    uint64_t carry = 0;
    size_t end = digits->length;
    for (; end >= CHUNK_DIGITS; end -= CHUNK_DIGITS, carry /= CHUNK) {
        carry += word_of(digits->bytes + end - CHUNK_DIGITS, CHUNK_DIGITS) * factor;
        put_chunk(product->bytes + end, carry % CHUNK, CHUNK_DIGITS);
    }
    carry += word_of(digits->bytes, end) * factor;
    put_chunk(product->bytes + end, carry % CHUNK, CHUNK_DIGITS);
    put_chunk(product->bytes, (uint32_t)(carry / CHUNK), end);
    return product;
}

static String *divide_by_chunk(const String *digits, uint64_t divisor) {
    String *quotient = string_allocate(digits->length);
    uint64_t rest = 0;
    for (size_t at = 0, count = digits->length % CHUNK_DIGITS; at < digits->length; at += count, count = CHUNK_DIGITS) {
        rest = rest * CHUNK + word_of(digits->bytes + at, count);
        put_chunk(quotient->bytes + at, (uint32_t)(rest / divisor), count);
        rest %= divisor;
    }
    return quotient;
}

static void clear_binary(mpz_t *number) { mpz_clear(*number); }

// Declares `name`, the digits of a number as an integer of GMP's, until the end of the block.
#define BINARY(name, source)                           \
    __attribute__((cleanup(clear_binary))) mpz_t name; \
    to_binary(name, (source).digits)

static void to_binary(mpz_ptr number, const String *digits) {
    integers_prepare();
    if (digits->length <= WORD_DIGITS && word_of(digits->bytes, digits->length) <= ULONG_MAX)
        mpz_init_set_ui(number, word_of(digits->bytes, digits->length));
    else
        mpz_init_set_str(number, digits->bytes, 10);
}

static BigDecimal from_binary(mpz_srcptr number, size_t scale, bool is_negative) {
    if (mpz_fits_ulong_p(number)) return from_word(mpz_get_ui(number), scale, is_negative);
    return (BigDecimal){integer_to_string(number, 10), scale, is_negative};
}

BigDecimal big_multiply(BigDecimal left, BigDecimal right) {
    size_t scale = left.scale + right.scale, length = right.digits->length;
    bool is_negative = left.is_negative != right.is_negative;
    if (left.digits->length < length) return big_multiply(right, left);
    if (left.digits->length + length <= WORD_DIGITS)
        return from_word(word_of(left.digits->bytes, left.digits->length) * word_of(right.digits->bytes, length), scale,
                         is_negative);
    if (length <= CHUNK_DIGITS)
        return make(multiply_by_chunk(left.digits, word_of(right.digits->bytes, length)), scale, is_negative);
    BINARY(product, left);
    BINARY(factor, right);
    mpz_mul(product, product, factor);
    return from_binary(product, scale, is_negative);
}

static BigDecimal refuse_zero(const char *message) {
    throw_error(CLASS(DivisionByZeroError), "%s", message);
    return (BigDecimal){0};
}

BigDecimal big_divide(BigDecimal dividend, BigDecimal divisor, size_t scale) {
    if (big_is_zero(divisor)) return refuse_zero("Division by zero");
    bool is_negative = dividend.is_negative != divisor.is_negative;
    SCOPED BigDecimal shifted = big_rescale(dividend, scale + divisor.scale);
    if (divisor.digits->length <= CHUNK_DIGITS)
        return make(divide_by_chunk(shifted.digits, word_of(divisor.digits->bytes, divisor.digits->length)), scale,
                    is_negative);
    BINARY(quotient, shifted);
    BINARY(denominator, divisor);
    mpz_tdiv_q(quotient, quotient, denominator);
    return from_binary(quotient, scale, is_negative);
}

BigDecimal big_remainder(BigDecimal dividend, BigDecimal divisor) {
    if (big_is_zero(divisor)) return refuse_zero("Modulo by zero");
    size_t scale = larger(dividend.scale, divisor.scale);
    SCOPED BigDecimal left = big_rescale(dividend, scale);
    SCOPED BigDecimal right = big_rescale(divisor, scale);
    BINARY(rest, left);
    BINARY(modulus, right);
    mpz_tdiv_r(rest, rest, modulus);
    return from_binary(rest, scale, dividend.is_negative);
}

BigDecimal big_power(BigDecimal base, int64_t exponent, size_t scale) {
    if (exponent < 0 && big_is_zero(base)) return refuse_zero("Negative power of zero");
    SCOPED BigDecimal least = big_rescale(base, big_least_scale(base));
    BINARY(binary, least);
    // GMP's memory has no limit, so first see that the program's has room for the digits: one for every four bits, at
    // least.
    heap_free(heap_allocate(heap_checked_size(mpz_sizeinbase(binary, 2) - 1, int_magnitude(exponent) / 4, 1)));
    integer_power(binary, binary, int_magnitude(exponent));
    SCOPED BigDecimal power = from_binary(binary, heap_checked_size(least.scale, int_magnitude(exponent), 0),
                                          base.is_negative && exponent % 2);
    return exponent < 0 ? big_divide((BigDecimal){.digits = LITERAL("1")}, power, scale) : big_rescale(power, scale);
}

BigDecimal big_square_root(BigDecimal number, size_t scale) {
    SCOPED BigDecimal shifted = big_rescale(number, 2 * scale);
    BINARY(root, shifted);
    mpz_sqrt(root, root);
    return from_binary(root, scale, false);
}

BigDecimal big_power_modulo(BigDecimal base, BigDecimal exponent, BigDecimal modulus) {
    if (big_is_zero(modulus)) return refuse_zero("Modulo by zero");
    SCOPED BigDecimal whole_base = big_rescale(base, 0);
    SCOPED BigDecimal whole_exponent = big_rescale(exponent, 0);
    SCOPED BigDecimal whole_modulus = big_rescale(modulus, 0);
    BINARY(result, whole_base);
    BINARY(count, whole_exponent);
    BINARY(divisor, whole_modulus);
    mpz_powm(result, result, count, divisor);
    return from_binary(result, 0, base.is_negative && mpz_odd_p(count));
}

const char *bcmath_read_exponent(BigDecimal number, int64_t *exponent) {
    if (big_least_scale(number)) return "cannot have a fractional part";
    SCOPED BigDecimal whole = big_rescale(number, 0);
    uint64_t magnitude =
        whole.digits->length <= WORD_DIGITS + 1 ? word_of(whole.digits->bytes, whole.digits->length) : UINT64_MAX;
    if (magnitude > INT64_MAX) return "is too large";
    *exponent = number.is_negative ? -(int64_t)magnitude : (int64_t)magnitude;
    return NULL;
}
