--TEST--
Illegal offset type
--INI--
fatal_error_backtraces=0
--FILE--
<?php
$a = [[] => 1];
--EXPECTF--
Fatal error: Illegal offset type in %s on line 2
