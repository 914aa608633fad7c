--TEST--
Cannot use "self" as trait name, as it is reserved
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { use B { self::c insteadof D; } }
--EXPECTF--
Fatal error: Cannot use "self" as trait name, as it is reserved in %s on line 2
