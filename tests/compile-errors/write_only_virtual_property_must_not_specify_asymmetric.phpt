--TEST--
Write-only virtual property A::$a must not specify asymmetric visibility
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { public private(set) int $a { set {} } }
--EXPECTF--
Fatal error: Write-only virtual property A::$a must not specify asymmetric visibility in %s on line 2
