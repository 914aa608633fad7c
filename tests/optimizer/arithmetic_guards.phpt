--TEST--
Arithmetic that leaves the ints, or is not allowed, exits in the middle of a loop
--FILE--
<?php
set_error_handler(function ($level, $message, $file, $line) { echo "$line: $message\n"; });
function grow($start, $factor) {
    for ($i = 0, $value = $start; $i < 70; $i++) $value = $value * $factor + 1;
    return $value;
}
function divide(int $a, int $b) { return [$a / $b, $a % $b, intdiv($a, $b)]; }
function shift(int $a, int $b) { return [$a << $b, $a >> $b]; }
function step(int $from) { for ($i = 0; $i < 4; $i++) $from++; return $from; }
function sum(array $values) { $sum = 0; foreach ($values as $value) $sum += $value; return $sum; }
function narrow(float $value) { return [(int) $value, $value ? 'true' : 'false', max($value, 1.0), $value <=> 1]; }
function attempt($function, ...$arguments) {
    try { echo json_encode($function(...$arguments), JSON_PRESERVE_ZERO_FRACTION | JSON_PARTIAL_OUTPUT_ON_ERROR), "\n"; }
    catch (Error $error) { echo $error->getLine(), ': ', $error->getMessage(), "\n"; }
}
var_dump(grow(1, 1), grow(1, 2), grow(-1, 3), step(1), step(PHP_INT_MAX - 2), abs($argc * PHP_INT_MIN));
foreach ([[6, 3], [7, 2], [-7, 2], [1, 0], [5, -1], [PHP_INT_MIN, -1]] as [$a, $b]) attempt('divide', $a, $b);
foreach ([[1, 3], [-8, 63], [-8, 64], [1, -1]] as [$a, $b]) attempt('shift', $a, $b);
foreach ([[], [1, 2], [1, 2.5, 3], [1, '2', null], [1, 'x'], [PHP_INT_MAX, 1]] as $values) attempt('sum', $values);
foreach ([2.9, -0.0, 1e30, NAN] as $value) attempt('narrow', $value);
?>
--EXPECT--
int(71)
float(2.3611832414348226E+21)
float(-1.251577752496621E+33)
int(5)
float(9.223372036854776E+18)
float(9.223372036854776E+18)
[2,0,2]
[3.5,1,3]
[-3.5,-1,-3]
7: Division by zero
[-5,0,-5]
7: Division of PHP_INT_MIN by -1 is not an integer
[8,0]
[0,-1]
[0,-1]
8: Bit shift by negative number
0
3
6.5
3
10: Unsupported operand types: int + string
9.223372036854776e+18
[2,"true",2.9,1]
[0,"false",1.0,-1]
11: The float 1.0E+30 is not representable as an int, cast occurred
[5076964154930102272,"true",1.0e+30,1]
11: The float NAN is not representable as an int, cast occurred
11: unexpected NAN value was coerced to bool
[0,"true",1.0,1]
