--TEST--
Label 'a' already defined
--INI--
fatal_error_backtraces=0
--FILE--
<?php
a: a:
--EXPECTF--
Fatal error: Label 'a' already defined in %s on line 2
