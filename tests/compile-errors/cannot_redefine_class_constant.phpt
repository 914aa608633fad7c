--TEST--
Cannot redefine class constant A::B
--INI--
fatal_error_backtraces=0
--FILE--
<?php
enum A { case B; const B = 1; }
--EXPECTF--
Fatal error: Cannot redefine class constant A::B in %s on line 2
