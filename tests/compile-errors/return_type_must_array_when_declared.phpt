--TEST--
A::__sleep(): Return type must be array when declared
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { function __sleep(): iterable {} }
--EXPECTF--
Fatal error: A::__sleep(): Return type must be array when declared in %s on line 2
