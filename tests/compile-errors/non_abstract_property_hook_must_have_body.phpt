--TEST--
Non-abstract property hook must have a body
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { public $a { get; } }
--EXPECTF--
Fatal error: Non-abstract property hook must have a body in %s on line 2
