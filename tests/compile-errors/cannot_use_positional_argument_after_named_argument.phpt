--TEST--
Cannot use positional argument after named argument
--INI--
fatal_error_backtraces=0
--FILE--
<?php
f(a: 1, 2);
--EXPECTF--
Fatal error: Cannot use positional argument after named argument in %s on line 2
