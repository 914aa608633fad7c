--TEST--
__autoload() is no longer supported, use spl_autoload_register() instead
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function __autoload() {}
--EXPECTF--
Fatal error: __autoload() is no longer supported, use spl_autoload_register() instead in %s on line 2
