--TEST--
Enum method A::f() must not be abstract
--INI--
fatal_error_backtraces=0
--FILE--
<?php
enum A { abstract function f(); }
--EXPECTF--
Fatal error: Enum method A::f() must not be abstract in %s on line 2
