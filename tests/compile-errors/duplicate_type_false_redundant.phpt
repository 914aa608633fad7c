--TEST--
Duplicate type false is redundant
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(false|bool $a) {}
--EXPECTF--
Fatal error: Duplicate type false is redundant in %s on line 2
