--TEST--
Cannot use "::class" on null
--INI--
fatal_error_backtraces=0
--FILE--
<?php
(null)::class;
--EXPECTF--
Fatal error: Cannot use "::class" on null in %s on line 2
