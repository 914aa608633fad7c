--TEST--
Cannot use null as default value for parameter $a of type int
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { function __construct(public int $a = null) {} }
--EXPECTF--
Fatal error: Cannot use null as default value for parameter $a of type int in %s on line 2
