--TEST--
Cannot use empty list
--INI--
fatal_error_backtraces=0
--FILE--
<?php
[] = $a;
--EXPECTF--
Fatal error: Cannot use empty list in %s on line 2
