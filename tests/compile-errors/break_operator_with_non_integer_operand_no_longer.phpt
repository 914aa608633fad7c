--TEST--
'break' operator with non-integer operand is no longer supported
--INI--
fatal_error_backtraces=0
--FILE--
<?php
while (1) break $a;
--EXPECTF--
Fatal error: 'break' operator with non-integer operand is no longer supported in %s on line 2
