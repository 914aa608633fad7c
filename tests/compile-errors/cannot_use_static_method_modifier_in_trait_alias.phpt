--TEST--
Cannot use "static" as method modifier in trait alias
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { use B { c as static; } }
--EXPECTF--
Fatal error: Cannot use "static" as method modifier in trait alias in %s on line 2
