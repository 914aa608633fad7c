--TEST--
'\self' is an invalid class name
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(\self $a) {}
--EXPECTF--
Fatal error: '\self' is an invalid class name in %s on line 2
