--TEST--
Method name must be a string
--INI--
fatal_error_backtraces=0
--FILE--
<?php
$a->{1}();
--EXPECTF--
Fatal error: Method name must be a string in %s on line 2
