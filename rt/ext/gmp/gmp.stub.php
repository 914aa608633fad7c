<?php

declare(offers=1);

const GMP_ROUND_ZERO = 0;
const GMP_ROUND_PLUSINF = 1;
const GMP_ROUND_MINUSINF = 2;
const GMP_VERSION = UNKNOWN;
const GMP_MSW_FIRST = 1;
const GMP_LSW_FIRST = 2;
const GMP_LITTLE_ENDIAN = 4;
const GMP_BIG_ENDIAN = 8;
const GMP_NATIVE_ENDIAN = 16;

function gmp_init(string|int $num, int $base = 0): GMP {}
function gmp_import(string $data, int $word_size = 1, int $flags = GMP_MSW_FIRST | GMP_NATIVE_ENDIAN): GMP {}
function gmp_export(#[Unchecked] GMP|string|int $num, int $word_size = 1, int $flags = GMP_MSW_FIRST | GMP_NATIVE_ENDIAN): string {}
function gmp_intval(#[Unchecked] GMP|string|int $num): int {}
function gmp_strval(#[Unchecked] GMP|string|int $num, int $base = 10): string {}
function gmp_add(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2): GMP {}
function gmp_sub(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2): GMP {}
function gmp_mul(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2): GMP {}
function gmp_div_qr(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2, int $rounding_mode = GMP_ROUND_ZERO): array {}
function gmp_div_q(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2, int $rounding_mode = GMP_ROUND_ZERO): GMP {}
function gmp_div_r(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2, int $rounding_mode = GMP_ROUND_ZERO): GMP {}
#[Alias('gmp_div_q')] function gmp_div(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2, int $rounding_mode = GMP_ROUND_ZERO): GMP {}
function gmp_mod(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2): GMP {}
function gmp_divexact(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2): GMP {}
function gmp_neg(#[Unchecked] GMP|string|int $num): GMP {}
function gmp_abs(#[Unchecked] GMP|string|int $num): GMP {}
function gmp_fact(#[Unchecked] GMP|string|int $num): GMP {}
function gmp_sqrt(#[Unchecked] GMP|string|int $num): GMP {}
function gmp_sqrtrem(#[Unchecked] GMP|string|int $num): array {}
function gmp_root(#[Unchecked] GMP|string|int $num, int $nth): GMP {}
function gmp_rootrem(#[Unchecked] GMP|string|int $num, int $nth): array {}
function gmp_pow(#[Unchecked] GMP|string|int $num, int $exponent): GMP {}
function gmp_powm(#[Unchecked] GMP|string|int $num, #[Unchecked] GMP|string|int $exponent, #[Unchecked] GMP|string|int $modulus): GMP {}
function gmp_perfect_square(#[Unchecked] GMP|string|int $num): bool {}
function gmp_perfect_power(#[Unchecked] GMP|string|int $num): bool {}
function gmp_prob_prime(#[Unchecked] GMP|string|int $num, int $repetitions = 10): int {}
function gmp_gcd(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2): GMP {}
function gmp_gcdext(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2): array {}
function gmp_lcm(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2): GMP {}
function gmp_invert(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2): GMP|false {}
function gmp_jacobi(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2): int {}
#[Alias('gmp_jacobi')] function gmp_legendre(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2): int {}
#[Alias('gmp_jacobi')] function gmp_kronecker(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2): int {}
function gmp_cmp(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2): int {}
function gmp_sign(#[Unchecked] GMP|string|int $num): int {}
function gmp_random_seed(#[Unchecked] GMP|string|int $seed): void {}
function gmp_random_bits(int $bits): GMP {}
function gmp_random_range(#[Unchecked] GMP|string|int $min, #[Unchecked] GMP|string|int $max): GMP {}
function gmp_and(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2): GMP {}
function gmp_or(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2): GMP {}
function gmp_com(#[Unchecked] GMP|string|int $num): GMP {}
function gmp_xor(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2): GMP {}
function gmp_setbit(GMP $num, int $index, bool $value = true): void {}
function gmp_clrbit(GMP $num, int $index): void {}
function gmp_testbit(#[Unchecked] GMP|string|int $num, int $index): bool {}
function gmp_scan0(#[Unchecked] GMP|string|int $num1, int $start): int {}
function gmp_scan1(#[Unchecked] GMP|string|int $num1, int $start): int {}
function gmp_popcount(#[Unchecked] GMP|string|int $num): int {}
function gmp_hamdist(#[Unchecked] GMP|string|int $num1, #[Unchecked] GMP|string|int $num2): int {}
function gmp_nextprime(#[Unchecked] GMP|string|int $num): GMP {}
function gmp_binomial(#[Unchecked] GMP|string|int $n, int $k): GMP {}

#[Handlers]
final class GMP {
    public function __construct(string|int $num = 0, int $base = 0) {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
}
