--TEST--
'goto' into loop or switch statement is disallowed
--INI--
fatal_error_backtraces=0
--FILE--
<?php
goto a; while (1) { a: }
--EXPECTF--
Fatal error: 'goto' into loop or switch statement is disallowed in %s on line 2
