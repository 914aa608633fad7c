--TEST--
Cannot use "static" as class name, as it is reserved
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A extends static {}
--EXPECTF--
Fatal error: Cannot use "static" as class name, as it is reserved in %s on line 2
