--TEST--
Cannot apply attributes to multiple constants at once
--INI--
fatal_error_backtraces=0
--FILE--
<?php
#[A] const A = 1, B = 2;
--EXPECTF--
Fatal error: Cannot apply attributes to multiple constants at once in %s on line 2
