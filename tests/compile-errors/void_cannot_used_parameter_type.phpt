--TEST--
void cannot be used as a parameter type
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(void $a) {}
--EXPECTF--
Fatal error: void cannot be used as a parameter type in %s on line 2
