--TEST--
Generator return type must be a supertype of Generator, int given
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(): int { yield; }
--EXPECTF--
Fatal error: Generator return type must be a supertype of Generator, int given in %s on line 2
