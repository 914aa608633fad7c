--TEST--
'break' not in the 'loop' or 'switch' context
--INI--
fatal_error_backtraces=0
--FILE--
<?php
break;
--EXPECTF--
Fatal error: 'break' not in the 'loop' or 'switch' context in %s on line 2
