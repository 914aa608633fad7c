--TEST--
A commutative operator names its operands in PHP's order when one is a builtin's result
--FILE--
<?php
namespace {
    function attempt(Closure $body) {
        try { $body([1], 1); } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
    }
    attempt(fn($list, $one) => ($one + 1) & max($list, $list));
    attempt(fn($list, $one) => ($one + 1) & max($list, $list, $list));
    attempt(fn($list, $one) => ($one + 1) & max([$list]));
    attempt(fn($list, $one) => ($one + 1) & array_values($list));
    attempt(fn($list, $one) => max($list, $list) * abs($one));
    attempt(fn($list, $one) => ($one + 1) | str_replace('a', 'b', $list));
    attempt(fn($list, $one) => ($one + 1) | str_replace('a', 'b', subject: $list));
}
namespace Inner {
    \attempt(fn($list, $one) => ($one + 1) & max($list, $list));
    \attempt(fn($list, $one) => ($one + 1) & \max($list, $list));
}
--EXPECT--
Unsupported operand types: int & array
Unsupported operand types: array & int
Unsupported operand types: array & int
Unsupported operand types: array & int
Unsupported operand types: int * array
Unsupported operand types: int | array
Unsupported operand types: array | int
Unsupported operand types: array & int
Unsupported operand types: int & array
