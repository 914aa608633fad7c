--TEST--
Cannot append to $GLOBALS
--INI--
fatal_error_backtraces=0
--FILE--
<?php
$GLOBALS[] = 1;
--EXPECTF--
Fatal error: Cannot append to $GLOBALS in %s on line 2
