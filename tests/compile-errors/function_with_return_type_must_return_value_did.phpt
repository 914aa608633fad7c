--TEST--
A function with return type must return a value (did you mean "return null;" instead of "return;"?)
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function f(): mixed { return; }
--EXPECTF--
Fatal error: A function with return type must return a value (did you mean "return null;" instead of "return;"?) in %s on line 2
