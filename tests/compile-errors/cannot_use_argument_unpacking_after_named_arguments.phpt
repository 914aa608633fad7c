--TEST--
Cannot use argument unpacking after named arguments
--INI--
fatal_error_backtraces=0
--FILE--
<?php
f(a: 1, ...$b);
--EXPECTF--
Fatal error: Cannot use argument unpacking after named arguments in %s on line 2
