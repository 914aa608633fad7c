--TEST--
Cannot use auto-global as lexical variable
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function() use ($_GET) {};
--EXPECTF--
Fatal error: Cannot use auto-global as lexical variable in %s on line 2
