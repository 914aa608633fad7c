--TEST--
Cannot use list as key element
--INI--
fatal_error_backtraces=0
--FILE--
<?php
foreach ($a as [$k] => $v);
--EXPECTF--
Fatal error: Cannot use list as key element in %s on line 2
