--TEST--
Abstract function A::f() cannot be declared private
--INI--
fatal_error_backtraces=0
--FILE--
<?php
abstract class A { abstract private function f(); }
--EXPECTF--
Fatal error: Abstract function A::f() cannot be declared private in %s on line 2
