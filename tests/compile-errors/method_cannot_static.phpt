--TEST--
Method A::__construct() cannot be static
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { static function __construct() {} }
--EXPECTF--
Fatal error: Method A::__construct() cannot be static in %s on line 2
