--TEST--
Cannot use A\B as B because the name is already in use
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class B {} use A\B;
--EXPECTF--
Fatal error: Cannot use A\B as B because the name is already in use in %s on line 2
