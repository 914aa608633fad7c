--TEST--
Enum backing type must be int or string, float given
--INI--
fatal_error_backtraces=0
--FILE--
<?php
enum A: float {}
--EXPECTF--
Fatal error: Enum backing type must be int or string, float given in %s on line 2
