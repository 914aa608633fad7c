--TEST--
Cannot redeclare constant 'TRUE'
--INI--
fatal_error_backtraces=0
--FILE--
<?php
const TRUE = 1;
--EXPECTF--
Fatal error: Cannot redeclare constant 'TRUE' in %s on line 2
