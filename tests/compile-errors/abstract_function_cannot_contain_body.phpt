--TEST--
Abstract function A::f() cannot contain body
--INI--
fatal_error_backtraces=0
--FILE--
<?php
abstract class A { abstract function f() {} }
--EXPECTF--
Fatal error: Abstract function A::f() cannot contain body in %s on line 2
