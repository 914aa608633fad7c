--TEST--
The "yield" expression can only be used inside a function
--INI--
fatal_error_backtraces=0
--FILE--
<?php
yield;
--EXPECTF--
Fatal error: The "yield" expression can only be used inside a function in %s on line 2
