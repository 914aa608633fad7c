--TEST--
Method A::__set_state() must be static
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { function __set_state($a) {} }
--EXPECTF--
Fatal error: Method A::__set_state() must be static in %s on line 2
