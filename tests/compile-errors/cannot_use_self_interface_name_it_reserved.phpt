--TEST--
Cannot use "self" as interface name, as it is reserved
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A implements self {}
--EXPECTF--
Fatal error: Cannot use "self" as interface name, as it is reserved in %s on line 2
