--TEST--
Cannot use $this as static variable
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f() { static $this; }
--EXPECTF--
Fatal error: Cannot use $this as static variable in %s on line 2
