--TEST--
Cannot use int as default value for parameter $a of type string
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(string $a = 1 + 1) {}
--EXPECTF--
Fatal error: Cannot use int as default value for parameter $a of type string in %s on line 2
