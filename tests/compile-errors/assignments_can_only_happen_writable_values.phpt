--TEST--
Assignments can only happen to writable values
--INI--
fatal_error_backtraces=0
--FILE--
<?php
[1] = $c;
--EXPECTF--
Fatal error: Assignments can only happen to writable values in %s on line 2
