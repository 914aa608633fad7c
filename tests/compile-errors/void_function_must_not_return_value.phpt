--TEST--
A void function must not return a value
--INI--
fatal_error_backtraces=0
--FILE--
<?php
fn(): void => 1;
--EXPECTF--
Fatal error: A void function must not return a value in %s on line 2
