--TEST--
Cannot use [] for unsetting
--INI--
fatal_error_backtraces=0
--FILE--
<?php
unset($a[]);
--EXPECTF--
Fatal error: Cannot use [] for unsetting in %s on line 2
