--TEST--
Cannot use $this as lexical variable
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function() use ($this) {};
--EXPECTF--
Fatal error: Cannot use $this as lexical variable in %s on line 2
