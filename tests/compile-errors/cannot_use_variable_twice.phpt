--TEST--
Cannot use variable $a twice
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function() use ($a, $a) {};
--EXPECTF--
Fatal error: Cannot use variable $a twice in %s on line 2
