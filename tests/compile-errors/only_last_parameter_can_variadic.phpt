--TEST--
Only the last parameter can be variadic
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(...$a, $b) {}
--EXPECTF--
Fatal error: Only the last parameter can be variadic in %s on line 2
