--TEST--
Match expressions may only contain one default arm
--INI--
fatal_error_backtraces=0
--FILE--
<?php
match (1) { default => 1, default => 2 };
--EXPECTF--
Fatal error: Match expressions may only contain one default arm in %s on line 2
