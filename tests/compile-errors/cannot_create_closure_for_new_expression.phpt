--TEST--
Cannot create Closure for new expression
--INI--
fatal_error_backtraces=0
--FILE--
<?php
new A(...);
--EXPECTF--
Fatal error: Cannot create Closure for new expression in %s on line 2
