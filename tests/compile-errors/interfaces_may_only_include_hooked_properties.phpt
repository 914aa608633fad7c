--TEST--
Interfaces may only include hooked properties
--INI--
fatal_error_backtraces=0
--FILE--
<?php
interface A { public $a; }
--EXPECTF--
Fatal error: Interfaces may only include hooked properties in %s on line 2
