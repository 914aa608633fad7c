--TEST--
strict_types declaration must have 0 or 1 as its value
--INI--
fatal_error_backtraces=0
--FILE--
<?php
declare(strict_types=2);
--EXPECTF--
Fatal error: strict_types declaration must have 0 or 1 as its value in %s on line 2
