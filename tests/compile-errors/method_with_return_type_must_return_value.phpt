--TEST--
A method with return type must return a value
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { function __toString() { return; } }
--EXPECTF--
Fatal error: A method with return type must return a value in %s on line 2
