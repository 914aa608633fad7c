--TEST--
Must not use parent::$a::get() outside a property hook
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { function f() { parent::$a::get(); } }
--EXPECTF--
Fatal error: Must not use parent::$a::get() outside a property hook in %s on line 2
