--TEST--
Can't use nullsafe operator in write context
--INI--
fatal_error_backtraces=0
--FILE--
<?php
unset($a?->b);
--EXPECTF--
Fatal error: Can't use nullsafe operator in write context in %s on line 2
