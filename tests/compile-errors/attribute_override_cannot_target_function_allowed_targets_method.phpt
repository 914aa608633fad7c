--TEST--
Attribute "Override" cannot target function (allowed targets: method, property)
--INI--
fatal_error_backtraces=0
--FILE--
<?php
#[Override] function f() {}
--EXPECTF--
Fatal error: Attribute "Override" cannot target function (allowed targets: method, property) in %s on line 2
