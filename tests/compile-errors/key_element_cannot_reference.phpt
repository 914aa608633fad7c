--TEST--
Key element cannot be a reference
--INI--
fatal_error_backtraces=0
--FILE--
<?php
foreach ($a as &$k => $v);
--EXPECTF--
Fatal error: Key element cannot be a reference in %s on line 2
