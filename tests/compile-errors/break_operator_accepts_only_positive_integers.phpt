--TEST--
'break' operator accepts only positive integers
--INI--
fatal_error_backtraces=0
--FILE--
<?php
while (1) break 0;
--EXPECTF--
Fatal error: 'break' operator accepts only positive integers in %s on line 2
