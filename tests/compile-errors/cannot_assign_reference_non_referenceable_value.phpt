--TEST--
Cannot assign reference to non referenceable value
--INI--
fatal_error_backtraces=0
--FILE--
<?php
[&$a] = [1];
--EXPECTF--
Fatal error: Cannot assign reference to non referenceable value in %s on line 2
