--TEST--
Case can only be used in enums
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { case B; }
--EXPECTF--
Fatal error: Case can only be used in enums in %s on line 2
