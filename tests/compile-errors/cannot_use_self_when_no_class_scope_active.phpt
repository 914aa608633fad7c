--TEST--
Cannot use "self" when no class scope is active
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(self $a) {}
--EXPECTF--
Fatal error: Cannot use "self" when no class scope is active in %s on line 2
