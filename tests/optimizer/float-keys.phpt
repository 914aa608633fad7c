--TEST--
A float is a key as it is in generic code, whole or not
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "[$message] "; });
function count_in(array $bins, float $key): array {
    $bins[$key] = ($bins[$key] ?? 0) + 1;
    echo isset($bins[-$key]) ? 'both' : 'one', ' ', $bins[$key], "\n";
    return $bins;
}
$bins = [];
foreach ([floor(7 / 2), 3.0, -0.0, -3.0, 3.5, 1e30, NAN] as $key) $bins = count_in($bins, $key);
echo json_encode($bins), "\n";
foreach (['', '0', '7', '.', '07', '7 '] as $left) foreach (['0', '7', ' ', '07'] as $right) echo $left <=> $right, (int) ($left == $right), ' ';
--EXPECT--
one 1
one 2
both 1
both 1
[Implicit conversion from float 3.5 to int loses precision] [Implicit conversion from float 3.5 to int loses precision] [Implicit conversion from float -3.5 to int loses precision] both [Implicit conversion from float 3.5 to int loses precision] 3
[The float 1.0E+30 is not representable as an int, cast occurred] [The float 1.0E+30 is not representable as an int, cast occurred] [The float -1.0E+30 is not representable as an int, cast occurred] one [The float 1.0E+30 is not representable as an int, cast occurred] 1
[The float NAN is not representable as an int, cast occurred] [Implicit conversion from float NAN to int loses precision] [The float NAN is not representable as an int, cast occurred] [Implicit conversion from float NAN to int loses precision] [The float NAN is not representable as an int, cast occurred] [Implicit conversion from float NAN to int loses precision] both [The float NAN is not representable as an int, cast occurred] [Implicit conversion from float NAN to int loses precision] 2
{"3":3,"0":2,"-3":1,"5076964154930102272":1}
-10 -10 -10 -10 01 -10 10 -10 10 01 10 01 -10 -10 10 -10 10 01 10 01 10 01 10 01 
