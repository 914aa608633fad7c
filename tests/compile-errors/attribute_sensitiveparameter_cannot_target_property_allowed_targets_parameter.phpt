--TEST--
Attribute "SensitiveParameter" cannot target property (allowed targets: parameter)
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { #[SensitiveParameter] public $a; }
--EXPECTF--
Fatal error: Attribute "SensitiveParameter" cannot target property (allowed targets: parameter) in %s on line 2
