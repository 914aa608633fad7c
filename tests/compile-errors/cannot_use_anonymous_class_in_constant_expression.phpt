--TEST--
Cannot use anonymous class in constant expression
--INI--
fatal_error_backtraces=0
--FILE--
<?php
const A = new class {};
--EXPECTF--
Fatal error: Cannot use anonymous class in constant expression in %s on line 2
