--TEST--
Cannot use dynamic class name in constant expression
--INI--
fatal_error_backtraces=0
--FILE--
<?php
const A = new $a;
--EXPECTF--
Fatal error: Cannot use dynamic class name in constant expression in %s on line 2
