--TEST--
Cannot re-assign auto-global variable _GET
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f($_GET) {}
--EXPECTF--
Fatal error: Cannot re-assign auto-global variable _GET in %s on line 2
