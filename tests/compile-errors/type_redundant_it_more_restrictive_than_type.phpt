--TEST--
Type A&B is redundant as it is more restrictive than type A
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(A|(A&B) $a) {}
--EXPECTF--
Fatal error: Type A&B is redundant as it is more restrictive than type A in %s on line 2
