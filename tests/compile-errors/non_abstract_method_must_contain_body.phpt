--TEST--
Non-abstract method A::f() must contain body
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { function f(); }
--EXPECTF--
Fatal error: Non-abstract method A::f() must contain body in %s on line 2
