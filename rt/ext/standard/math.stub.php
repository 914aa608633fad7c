<?php

const M_E = 2.718281828459045;
const M_LOG2E = 1.4426950408889634;
const M_LOG10E = 0.4342944819032518;
const M_LN2 = 0.6931471805599453;
const M_LN10 = 2.302585092994046;
const M_PI = 3.141592653589793;
const M_PI_2 = 1.5707963267948966;
const M_PI_4 = 0.7853981633974483;
const M_1_PI = 0.3183098861837907;
const M_2_PI = 0.6366197723675814;
const M_SQRTPI = 1.772453850905516;
const M_2_SQRTPI = 1.1283791670955126;
const M_LNPI = 1.1447298858494002;
const M_EULER = 0.5772156649015329;
const M_SQRT2 = 1.4142135623730951;
const M_SQRT1_2 = 0.7071067811865476;
const M_SQRT3 = 1.7320508075688772;
const INF = UNKNOWN;
const NAN = UNKNOWN;

#[Pure] function abs(int|float $num): int|float {}
#[Pure] function ceil(int|float $num): float {}
#[Pure] function floor(int|float $num): float {}
#[Pure] function sin(float $num): float {}
#[Pure] function cos(float $num): float {}
#[Pure] function tan(float $num): float {}
#[Pure] function asin(float $num): float {}
#[Pure] function acos(float $num): float {}
#[Pure] function atan(float $num): float {}
#[Pure] function atan2(float $y, float $x): float {}
#[Pure] function sinh(float $num): float {}
#[Pure] function cosh(float $num): float {}
#[Pure] function tanh(float $num): float {}
#[Pure] function asinh(float $num): float {}
#[Pure] function acosh(float $num): float {}
#[Pure] function atanh(float $num): float {}
#[Pure] function exp(float $num): float {}
#[Pure] function expm1(float $num): float {}
#[Pure] function log10(float $num): float {}
#[Pure] function log1p(float $num): float {}
#[Pure] function sqrt(float $num): float {}
#[Pure] function hypot(float $x, float $y): float {}
#[Pure] function pi(): float {}
#[Pure] function deg2rad(float $num): float {}
#[Pure] function rad2deg(float $num): float {}
#[Pure] function is_finite(float $num): bool {}
#[Pure] function is_infinite(float $num): bool {}
#[Pure] function is_nan(float $num): bool {}
#[Pure] function fmod(float $num1, float $num2): float {}
#[Pure] function fdiv(float $num1, float $num2): float {}
#[Pure] function fpow(float $num, float $exponent): float {}
#[Pure(1)] function log(float $num, float $base = M_E): float {}
function intdiv(int $num1, int $num2): int {}
function pow(mixed $num, mixed $exponent): object|int|float {}
