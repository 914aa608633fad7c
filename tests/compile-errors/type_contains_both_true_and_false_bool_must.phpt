--TEST--
Type contains both true and false, bool must be used instead
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(true|false $a) {}
--EXPECTF--
Fatal error: Type contains both true and false, bool must be used instead in %s on line 2
