--TEST--
"static::" is not allowed in compile-time constants
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { const B = static::C; }
--EXPECTF--
Fatal error: "static::" is not allowed in compile-time constants in %s on line 2
