--TEST--
Spread operator is not supported in assignments
--INI--
fatal_error_backtraces=0
--FILE--
<?php
[...$a] = $b;
--EXPECTF--
Fatal error: Spread operator is not supported in assignments in %s on line 2
