--TEST--
Type of parameter $v of hook A::$a::set must be compatible with property type
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { public $a { set(int $v) {} } }
--EXPECTF--
Fatal error: Type of parameter $v of hook A::$a::set must be compatible with property type in %s on line 2
