--TEST--
Cannot take reference of a nullsafe chain
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function &f() { yield $a?->b; }
--EXPECTF--
Fatal error: Cannot take reference of a nullsafe chain in %s on line 2
