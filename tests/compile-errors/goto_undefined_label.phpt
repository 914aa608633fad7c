--TEST--
'goto' to undefined label 'a'
--INI--
fatal_error_backtraces=0
--FILE--
<?php
goto a;
--EXPECTF--
Fatal error: 'goto' to undefined label 'a' in %s on line 2
