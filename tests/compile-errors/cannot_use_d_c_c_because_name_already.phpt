--TEST--
Cannot use D\C as C because the name is already in use
--INI--
fatal_error_backtraces=0
--FILE--
<?php
namespace A; use B\C; use D\C;
--EXPECTF--
Fatal error: Cannot use D\C as C because the name is already in use in %s on line 2
