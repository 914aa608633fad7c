--TEST--
Cannot use [] for reading
--INI--
fatal_error_backtraces=0
--FILE--
<?php
isset($a[]);
--EXPECTF--
Fatal error: Cannot use [] for reading in %s on line 2
