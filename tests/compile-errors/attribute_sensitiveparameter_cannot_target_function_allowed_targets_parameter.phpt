--TEST--
Attribute "SensitiveParameter" cannot target function (allowed targets: parameter)
--INI--
fatal_error_backtraces=0
--FILE--
<?php
#[SensitiveParameter] function f() {}
--EXPECTF--
Fatal error: Attribute "SensitiveParameter" cannot target function (allowed targets: parameter) in %s on line 2
