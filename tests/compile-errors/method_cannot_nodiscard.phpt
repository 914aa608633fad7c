--TEST--
Method A::__clone cannot be #[\NoDiscard]
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { #[NoDiscard] function __clone() {} }
--EXPECTF--
Fatal error: Method A::__clone cannot be #[\NoDiscard] in %s on line 2
