--TEST--
Cannot use empty array elements in arrays
--INI--
fatal_error_backtraces=0
--FILE--
<?php
$a = [1, , 2];
--EXPECTF--
Fatal error: Cannot use empty array elements in arrays in %s on line 2
