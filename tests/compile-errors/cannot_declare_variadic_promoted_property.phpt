--TEST--
Cannot declare variadic promoted property
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { function __construct(public ...$a) {} }
--EXPECTF--
Fatal error: Cannot declare variadic promoted property in %s on line 2
