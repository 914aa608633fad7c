--TEST--
Only arrays and Traversables can be unpacked, int given
--INI--
fatal_error_backtraces=0
--FILE--
<?php
$a = [...1];
--EXPECTF--
Fatal error: Only arrays and Traversables can be unpacked, int given in %s on line 2
