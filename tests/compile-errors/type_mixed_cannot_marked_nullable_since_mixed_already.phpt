--TEST--
Type mixed cannot be marked as nullable since mixed already includes null
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(?mixed $a) {}
--EXPECTF--
Fatal error: Type mixed cannot be marked as nullable since mixed already includes null in %s on line 2
