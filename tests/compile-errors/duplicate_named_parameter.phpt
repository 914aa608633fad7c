--TEST--
Duplicate named parameter $a
--INI--
fatal_error_backtraces=0
--FILE--
<?php
#[A(a: 1, a: 2)] class B {}
--EXPECTF--
Fatal error: Duplicate named parameter $a in %s on line 2
