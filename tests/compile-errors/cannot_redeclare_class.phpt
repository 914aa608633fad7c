--TEST--
Cannot redeclare class B
--INI--
fatal_error_backtraces=0
--FILE--
<?php
use A\B; class B {}
--EXPECTF--
Fatal error: Cannot redeclare class B (previously declared as local import) in %s on line 2
