--TEST--
Cannot 'continue' 2 levels
--INI--
fatal_error_backtraces=0
--FILE--
<?php
while (1) continue 2;
--EXPECTF--
Fatal error: Cannot 'continue' 2 levels in %s on line 2
