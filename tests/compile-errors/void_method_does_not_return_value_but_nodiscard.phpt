--TEST--
A void method does not return a value, but #[\NoDiscard] requires a return value
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { #[NoDiscard] function f(): void {} }
--EXPECTF--
Fatal error: A void method does not return a value, but #[\NoDiscard] requires a return value in %s on line 2
