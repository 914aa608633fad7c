--TEST--
Cannot use list() as standalone expression
--INI--
fatal_error_backtraces=0
--FILE--
<?php
$a = [list($a)];
--EXPECTF--
Fatal error: Cannot use list() as standalone expression in %s on line 2
