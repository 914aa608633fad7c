--TEST--
$GLOBALS can only be modified using the $GLOBALS[$name] = $value syntax
--INI--
fatal_error_backtraces=0
--FILE--
<?php
unset($GLOBALS);
--EXPECTF--
Fatal error: $GLOBALS can only be modified using the $GLOBALS[$name] = $value syntax in %s on line 2
