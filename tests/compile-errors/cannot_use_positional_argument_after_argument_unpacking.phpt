--TEST--
Cannot use positional argument after argument unpacking
--INI--
fatal_error_backtraces=0
--FILE--
<?php
f(...$a, 1);
--EXPECTF--
Fatal error: Cannot use positional argument after argument unpacking in %s on line 2
