--TEST--
Abstract property hook cannot have body
--INI--
fatal_error_backtraces=0
--FILE--
<?php
interface A { public $a { get {} } }
--EXPECTF--
Fatal error: Abstract property hook cannot have body in %s on line 2
