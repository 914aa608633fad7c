--TEST--
Type B&A is redundant with type A&B
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f((A&B)|(B&A) $a) {}
--EXPECTF--
Fatal error: Type B&A is redundant with type A&B in %s on line 2
