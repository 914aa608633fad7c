--TEST--
Cannot acquire reference to $GLOBALS
--INI--
fatal_error_backtraces=0
--FILE--
<?php
$a = &$GLOBALS;
--EXPECTF--
Fatal error: Cannot acquire reference to $GLOBALS in %s on line 2
