--TEST--
array_sum() goes on warning after the error handler has thrown
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "$message\n"; throw new Exception($message); });
foreach ([[[1], 2, '1x'], ['1x', 1], [new stdClass, [1]], [[1], new stdClass], [[1], '1']] as $list) {
    try { array_sum($list); } catch (Exception $e) { echo '=> ', $e->getMessage(), "\n"; }
}
--EXPECT--
array_sum(): Addition is not supported on type array
array_sum(): Addition is not supported on type string
=> array_sum(): Addition is not supported on type string
A non-numeric value encountered
array_sum(): Addition is not supported on type string
=> array_sum(): Addition is not supported on type string
array_sum(): Addition is not supported on type stdClass
array_sum(): Addition is not supported on type array
=> array_sum(): Addition is not supported on type array
array_sum(): Addition is not supported on type array
=> array_sum(): Addition is not supported on type array
array_sum(): Addition is not supported on type array
=> array_sum(): Addition is not supported on type array
