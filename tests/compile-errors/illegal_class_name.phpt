--TEST--
Illegal class name
--INI--
fatal_error_backtraces=0
--FILE--
<?php
[1]::x();
--EXPECTF--
Fatal error: Illegal class name in %s on line 2
