--TEST--
Cannot combine nullsafe operator with Closure creation
--INI--
fatal_error_backtraces=0
--FILE--
<?php
$a?->b->c(...);
--EXPECTF--
Fatal error: Cannot combine nullsafe operator with Closure creation in %s on line 2
