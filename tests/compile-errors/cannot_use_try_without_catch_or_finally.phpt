--TEST--
Cannot use try without catch or finally
--INI--
fatal_error_backtraces=0
--FILE--
<?php
try {}
--EXPECTF--
Fatal error: Cannot use try without catch or finally in %s on line 2
