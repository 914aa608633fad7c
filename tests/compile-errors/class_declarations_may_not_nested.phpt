--TEST--
Class declarations may not be nested
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { function f() { class B {} } }
--EXPECTF--
Fatal error: Class declarations may not be nested in %s on line 2
