--TEST--
Can't use function return value in write context
--INI--
fatal_error_backtraces=0
--FILE--
<?php
$a = [&f()];
--EXPECTF--
Fatal error: Can't use function return value in write context in %s on line 2
