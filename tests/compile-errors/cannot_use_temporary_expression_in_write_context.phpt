--TEST--
Cannot use temporary expression in write context
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(&$a) {} f([1][0]);
--EXPECTF--
Fatal error: Cannot use temporary expression in write context in %s on line 2
