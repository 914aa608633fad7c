--TEST--
Quotients: cast to int at any size, and exact ones among the floats of a list
--FILE--
<?php
function whole(int $a, int $b) { return (int) ($a / $b); }
foreach ([7, -7, 2 ** 52 - 1, -2 ** 52, 2 ** 53 + 1, 3 * 2 ** 60 - 1, PHP_INT_MAX - 1] as $a) {
    foreach ([1, 2, -3, 2 ** 52, PHP_INT_MAX] as $b) echo @whole($a, $b), ' ';
    echo "\n";
}
function thirds(int $count) {
    for ($list = [], $i = 1; $i <= $count; $i++) $list[] = $i / 3;
    for ($i = 1; $i < $count; $i++) $list[$i] *= 3;
    for ($products = [], $i = 1; $i < $count; $i++) $products[] = $list[$i] * $list[$i - 1];
    return $products;
}
echo json_encode(thirds(7), JSON_PRESERVE_ZERO_FRACTION), "\n";
--EXPECT--
7 3 -2 0 0 
-7 -3 2 0 0 
4503599627370495 2251799813685247 -1501199875790165 0 0 
-4503599627370496 -2251799813685248 1501199875790165 -1 0 
9007199254740993 4503599627370496 -3002399751580331 2 0 
3458764513820540927 1729382256910270464 -1152921504606846976 768 0 
9223372036854775806 4611686018427387903 -3074457345618258602 2048 1 
[0.6666666666666666,6.0,12.0,20.0,30.0,42.0]
