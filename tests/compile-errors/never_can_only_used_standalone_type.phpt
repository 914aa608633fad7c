--TEST--
never can only be used as a standalone type
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(): never|int {}
--EXPECTF--
Fatal error: never can only be used as a standalone type in %s on line 2
