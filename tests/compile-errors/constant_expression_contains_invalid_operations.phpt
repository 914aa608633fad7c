--TEST--
Constant expression contains invalid operations
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { const B = $a; }
--EXPECTF--
Fatal error: Constant expression contains invalid operations in %s on line 2
