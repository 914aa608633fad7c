--TEST--
Cannot use "::class" on array
--INI--
fatal_error_backtraces=0
--FILE--
<?php
[]::class;
--EXPECTF--
Fatal error: Cannot use "::class" on array in %s on line 2
