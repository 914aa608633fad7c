--TEST--
Cannot use function b\F as F because the name is already in use
--INI--
fatal_error_backtraces=0
--FILE--
<?php
use function a\f; use function b\F;
--EXPECTF--
Fatal error: Cannot use function b\F as F because the name is already in use in %s on line 2
