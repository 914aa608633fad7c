--TEST--
Cannot use string as value for class constant A::B of type ?int
--INI--
fatal_error_backtraces=0
--FILE--
<?php
class A { const ?int B = 'a'; }
--EXPECTF--
Fatal error: Cannot use string as value for class constant A::B of type ?int in %s on line 2
