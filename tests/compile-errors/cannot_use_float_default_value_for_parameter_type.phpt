--TEST--
Cannot use float as default value for parameter $a of type int
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(int $a = 1.5) {}
--EXPECTF--
Fatal error: Cannot use float as default value for parameter $a of type int in %s on line 2
