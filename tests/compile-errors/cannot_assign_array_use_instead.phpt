--TEST--
Cannot assign to array(), use [] instead
--INI--
fatal_error_backtraces=0
--FILE--
<?php
[array($a)] = $c;
--EXPECTF--
Fatal error: Cannot assign to array(), use [] instead in %s on line 2
