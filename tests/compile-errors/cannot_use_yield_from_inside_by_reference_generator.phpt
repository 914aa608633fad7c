--TEST--
Cannot use "yield from" inside a by-reference generator
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function &f() { yield from []; }
--EXPECTF--
Fatal error: Cannot use "yield from" inside a by-reference generator in %s on line 2
