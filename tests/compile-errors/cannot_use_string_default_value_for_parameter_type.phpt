--TEST--
Cannot use string as default value for parameter $a of type callable
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(callable $a = 'f') {}
--EXPECTF--
Fatal error: Cannot use string as default value for parameter $a of type callable in %s on line 2
