--TEST--
Type mixed can only be used as a standalone type
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(mixed|int $a) {}
--EXPECTF--
Fatal error: Type mixed can only be used as a standalone type in %s on line 2
