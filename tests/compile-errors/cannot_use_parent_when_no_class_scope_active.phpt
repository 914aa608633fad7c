--TEST--
Cannot use "parent" when no class scope is active
--INI--
fatal_error_backtraces=0
--FILE--
<?php
parent::$a::get();
--EXPECTF--
Fatal error: Cannot use "parent" when no class scope is active in %s on line 2
