--TEST--
Cannot use bool as default value for parameter $a of type false
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(false $a = true) {}
--EXPECTF--
Fatal error: Cannot use bool as default value for parameter $a of type false in %s on line 2
