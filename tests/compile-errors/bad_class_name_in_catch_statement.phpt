--TEST--
Bad class name in the catch statement
--INI--
fatal_error_backtraces=0
--FILE--
<?php
try {} catch (static $e) {}
--EXPECTF--
Fatal error: Bad class name in the catch statement in %s on line 2
