--TEST--
Cannot use $this as global variable
--INI--
fatal_error_backtraces=0
--FILE--
<?php
global $this;
--EXPECTF--
Fatal error: Cannot use $this as global variable in %s on line 2
