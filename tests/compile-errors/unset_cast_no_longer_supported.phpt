--TEST--
The (unset) cast is no longer supported
--INI--
fatal_error_backtraces=0
--FILE--
<?php
(unset) $a;
--EXPECTF--
Fatal error: The (unset) cast is no longer supported in %s on line 2
