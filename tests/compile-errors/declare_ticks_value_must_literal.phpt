--TEST--
declare(ticks) value must be a literal
--INI--
fatal_error_backtraces=0
--FILE--
<?php
declare(ticks=A);
--EXPECTF--
Fatal error: declare(ticks) value must be a literal in %s on line 2
