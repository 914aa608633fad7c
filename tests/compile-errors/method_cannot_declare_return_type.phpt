--TEST--
Method A::__construct() cannot declare a return type
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { function __construct(): void {} }
--EXPECTF--
Fatal error: Method A::__construct() cannot declare a return type in %s on line 2
