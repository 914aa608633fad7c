--TEST--
Property with asymmetric visibility A::$a must have type
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { public public(set) $a; }
--EXPECTF--
Fatal error: Property with asymmetric visibility A::$a must have type in %s on line 2
