--TEST--
isset() and empty() of a string's offset deprecate any float that is not an int
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });
$text = 'abc';
foreach ([1.0, 1.5, 1e30, 2.0 ** 64, NAN, -INF] as $offset) var_dump(isset($text[$offset]), empty($text[$offset]));
--EXPECT--
bool(true)
bool(false)
Implicit conversion from float 1.5 to int loses precision
Implicit conversion from float 1.5 to int loses precision
bool(true)
bool(false)
The float 1.0E+30 is not representable as an int, cast occurred
Implicit conversion from float 1.0E+30 to int loses precision
The float 1.0E+30 is not representable as an int, cast occurred
Implicit conversion from float 1.0E+30 to int loses precision
bool(false)
bool(true)
The float 1.8446744073709552E+19 is not representable as an int, cast occurred
Implicit conversion from float 1.8446744073709552E+19 to int loses precision
The float 1.8446744073709552E+19 is not representable as an int, cast occurred
Implicit conversion from float 1.8446744073709552E+19 to int loses precision
bool(true)
bool(false)
The float NAN is not representable as an int, cast occurred
Implicit conversion from float NAN to int loses precision
The float NAN is not representable as an int, cast occurred
Implicit conversion from float NAN to int loses precision
bool(true)
bool(false)
The float -INF is not representable as an int, cast occurred
Implicit conversion from float -INF to int loses precision
The float -INF is not representable as an int, cast occurred
Implicit conversion from float -INF to int loses precision
bool(true)
bool(false)
