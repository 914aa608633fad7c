--TEST--
A void method must not return a value
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { public $a { set { return 1; } } }
--EXPECTF--
Fatal error: A void method must not return a value in %s on line 2
