--TEST--
Cannot use isset() on the result of an expression (you can use "null !== expression" instead)
--INI--
fatal_error_backtraces=0
--FILE--
<?php
isset(1 + 1);
--EXPECTF--
Fatal error: Cannot use isset() on the result of an expression (you can use "null !== expression" instead) in %s on line 2
