--TEST--
Readonly property A::$a must have type
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { function __construct(public readonly $a) {} }
--EXPECTF--
Fatal error: Readonly property A::$a must have type in %s on line 2
