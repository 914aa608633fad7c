--TEST--
jump into a finally block is disallowed
--INI--
fatal_error_backtraces=0
--FILE--
<?php
goto a; try {} finally { a: }
--EXPECTF--
Fatal error: jump into a finally block is disallowed in %s on line 2
