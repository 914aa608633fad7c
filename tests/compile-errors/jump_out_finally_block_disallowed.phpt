--TEST--
jump out of a finally block is disallowed
--INI--
fatal_error_backtraces=0
--FILE--
<?php
try {} finally { goto a; } a:
--EXPECTF--
Fatal error: jump out of a finally block is disallowed in %s on line 2
