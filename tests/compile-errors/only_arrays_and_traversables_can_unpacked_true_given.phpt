--TEST--
Only arrays and Traversables can be unpacked, true given
--INI--
fatal_error_backtraces=0
--FILE--
<?php
$a = [...true];
--EXPECTF--
Fatal error: Only arrays and Traversables can be unpacked, true given in %s on line 2
