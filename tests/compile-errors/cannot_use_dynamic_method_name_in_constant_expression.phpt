--TEST--
Cannot use dynamic method name in constant expression
--INI--
fatal_error_backtraces=0
--FILE--
<?php
const A = B::$c(...);
--EXPECTF--
Fatal error: Cannot use dynamic method name in constant expression in %s on line 2
