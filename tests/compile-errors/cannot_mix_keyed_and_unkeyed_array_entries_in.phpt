--TEST--
Cannot mix keyed and unkeyed array entries in assignments
--INI--
fatal_error_backtraces=0
--FILE--
<?php
[$a, 'k' => $b] = $c;
--EXPECTF--
Fatal error: Cannot mix keyed and unkeyed array entries in assignments in %s on line 2
