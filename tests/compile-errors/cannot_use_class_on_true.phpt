--TEST--
Cannot use "::class" on true
--INI--
fatal_error_backtraces=0
--FILE--
<?php
(true)::class;
--EXPECTF--
Fatal error: Cannot use "::class" on true in %s on line 2
