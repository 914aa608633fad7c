--TEST--
Duplicate type a is redundant
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(A|B|a $a) {}
--EXPECTF--
Fatal error: Duplicate type a is redundant in %s on line 2
