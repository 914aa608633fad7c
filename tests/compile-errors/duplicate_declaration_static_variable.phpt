--TEST--
Duplicate declaration of static variable $a
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f() { static $a; static $a; }
--EXPECTF--
Fatal error: Duplicate declaration of static variable $a in %s on line 2
