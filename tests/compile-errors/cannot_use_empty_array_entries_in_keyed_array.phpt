--TEST--
Cannot use empty array entries in keyed array assignment
--INI--
fatal_error_backtraces=0
--FILE--
<?php
['k' => $a, , ] = $c;
--EXPECTF--
Fatal error: Cannot use empty array entries in keyed array assignment in %s on line 2
