--TEST--
Cannot redeclare A::F()
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { function f() {} function F() {} }
--EXPECTF--
Fatal error: Cannot redeclare A::F() in %s on line 2
