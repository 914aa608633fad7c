--TEST--
Static property A::$a cannot be readonly
--INI--
fatal_error_backtraces=0
--FILE--
<?php
readonly class A { public static int $a; }
--EXPECTF--
Fatal error: Static property A::$a cannot be readonly in %s on line 2
