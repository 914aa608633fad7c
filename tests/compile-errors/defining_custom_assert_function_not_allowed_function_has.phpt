--TEST--
Defining a custom assert() function is not allowed, as the function has special semantics
--INI--
fatal_error_backtraces=0
--FILE--
<?php
namespace A; function assert() {}
--EXPECTF--
Fatal error: Defining a custom assert() function is not allowed, as the function has special semantics in %s on line 2
