--TEST--
Property A::$a cannot have type callable
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { function __construct(public callable $a) {} }
--EXPECTF--
Fatal error: Property A::$a cannot have type callable in %s on line 2
