--TEST--
Visibility of property A::$a must not be weaker than set visibility
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { private public(set) int $a; }
--EXPECTF--
Fatal error: Visibility of property A::$a must not be weaker than set visibility in %s on line 2
