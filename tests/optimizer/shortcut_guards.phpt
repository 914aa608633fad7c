--TEST--
Named arguments, foreach by reference, constants, powers, extremes and single bytes, in fast versions
--FILE--
<?php
function point($x, $y = 'y', float $z = 3) { return "$x $y $z " . count((new Exception)->getTrace()[0]['args']); }
function sum($first, $second = 10) { return $first + $second; }
function rest($first = 0, &$second = null, ...$others) { $second = 'set'; return json_encode($others); }
function noisy($value) { echo "<$value>"; return $value; }
function names($i) {
    echo point(z: $i, x: noisy(1)), ' | ', point(2, y: 'a'), ' | ', sum(second: $i, first: 1), ' | ';
    echo rest(second: $out, extra: $i), $out, ' | ', str_pad(string: 'a', pad_string: '-', length: $i), "\n";
    try {
        match ($i) {
            0 => point(y: 1),
            1 => point(1, x: noisy(2), z: noisy(3)),
            2 => point(w: noisy(4), x: noisy(5)),
            3 => rest(second: 5, first: noisy(6)),
            4 => point(x: 1, z: 'many'),
        };
    } catch (Error $e) {
        echo strstr($e->getMessage() . ', called', ', called', true), "\n";
    }
}
for ($i = 0; $i < 5; $i++) names($i);

function double(array $list) {
    foreach ($list as $key => &$item) {
        $item *= 2;
        if ($key === 0) $list[] = 0.25;
    }
    $item = 'last';
    return $list;
}
echo json_encode([double([1, 2]), double(['a' => PHP_INT_MAX])]), "\n";

function limit() { return LIMIT + 1; }
try { limit(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
call_user_func('define', 'LIMIT', 2.5);
@define('LIMIT', 7);
echo limit(), ' ', limit(), "\n";

function numbers($a, $b) { return [pow($a, $b), $a ** 3, pow($a, 2), min($a, $b), max($a, $b), min($a, $b, 4), max(0, $a, $b, 1)]; }
foreach ([[2, 10], [-2, 63], [3, -1], [1 << 40, 2], [2, 2.0], [0.5, NAN]] as [$a, $b]) echo @implode(' ', array_map('serialize', numbers($a, $b))), "\n";

function bytes(string $text) {
    for ($i = 1; $i < strlen($text); $i++) echo $text[$i - 1] <=> $text[$i], $text[$i] == '0' ? '=' : '', (int) $text[$i], ' ';
    echo "\n";
}
bytes("09a 0.\xff00");
--EXPECT--
<1>1 y 0 3 | 2 a 3 2 | 1 | {"extra":0}set | a
point(): Argument #1 ($x) not passed
<1>1 y 1 3 | 2 a 3 2 | 2 | {"extra":1}set | a
<2>Named parameter $x overwrites previous argument
<1>1 y 2 3 | 2 a 3 2 | 3 | {"extra":2}set | a-
<4>Unknown named parameter $w
<1>1 y 3 3 | 2 a 3 2 | 4 | {"extra":3}set | a--
rest(): Argument #2 ($second) could not be passed by reference
<1>1 y 4 3 | 2 a 3 2 | 5 | {"extra":4}set | a---
point(): Argument #3 ($z) must be of type float, string given
[[2,4,"last"],{"a":"last"}]
Undefined constant "LIMIT"
3.5 3.5
i:1024; i:8; i:4; i:2; i:10; i:2; i:10;
i:-9223372036854775808; i:-8; i:4; i:-2; i:63; i:-2; i:63;
d:0.3333333333333333; i:27; i:9; i:-1; i:3; i:-1; i:3;
d:1.2089258196146292E+24; d:1.329227995784916E+36; d:1.2089258196146292E+24; i:2; i:1099511627776; i:2; i:1099511627776;
d:4; i:8; i:4; d:2; i:2; i:2; i:2;
d:NAN; d:0.125; d:0.25; d:NAN; d:NAN; d:0.5; i:1;
-19 -10 10 -1=0 10 -10 1=0 0=0 
