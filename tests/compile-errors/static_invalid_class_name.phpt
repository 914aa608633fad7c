--TEST--
'\static' is an invalid class name
--INI--
fatal_error_backtraces=0
--FILE--
<?php
new \static;
--EXPECTF--
Fatal error: '\static' is an invalid class name in %s on line 2
