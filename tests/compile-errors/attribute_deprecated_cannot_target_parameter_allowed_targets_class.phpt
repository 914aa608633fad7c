--TEST--
Attribute "Deprecated" cannot target parameter (allowed targets: class, function, method, class constant, constant)
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { function __construct(#[Deprecated] public $a) {} }
--EXPECTF--
Fatal error: Attribute "Deprecated" cannot target parameter (allowed targets: class, function, method, class constant, constant) in %s on line 2
