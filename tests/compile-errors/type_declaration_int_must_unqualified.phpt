--TEST--
Type declaration 'int' must be unqualified
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(namespace\int $a) {}
--EXPECTF--
Fatal error: Type declaration 'int' must be unqualified in %s on line 2
