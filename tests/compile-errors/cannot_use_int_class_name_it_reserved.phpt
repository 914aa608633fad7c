--TEST--
Cannot use "int" as a class name as it is reserved
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class int {}
--EXPECTF--
Fatal error: Cannot use "int" as a class name as it is reserved in %s on line 2
