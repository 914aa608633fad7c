--TEST--
Cannot mix [] and list()
--INI--
fatal_error_backtraces=0
--FILE--
<?php
[[$a], list($b)] = $c;
--EXPECTF--
Fatal error: Cannot mix [] and list() in %s on line 2
