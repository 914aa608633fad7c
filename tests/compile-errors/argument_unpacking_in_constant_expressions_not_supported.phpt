--TEST--
Argument unpacking in constant expressions is not supported
--INI--
fatal_error_backtraces=0
--FILE--
<?php
const A = new B(...$c);
--EXPECTF--
Fatal error: Argument unpacking in constant expressions is not supported in %s on line 2
