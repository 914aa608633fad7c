--TEST--
A::__get(): Parameter #1 ($a) must be of type string when declared
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { function __get(int $a) {} }
--EXPECTF--
Fatal error: A::__get(): Parameter #1 ($a) must be of type string when declared in %s on line 2
