--TEST--
Cannot redeclare function F()
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f() {} function F() {}
--EXPECTF--
Fatal error: Cannot redeclare function F() (previously declared in %s:2) in %s on line 2
