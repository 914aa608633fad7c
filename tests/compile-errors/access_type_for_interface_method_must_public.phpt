--TEST--
Access type for interface method A::f() must be public
--INI--
fatal_error_backtraces=0
--FILE--
<?php
interface A { private function f(); }
--EXPECTF--
Fatal error: Access type for interface method A::f() must be public in %s on line 2
