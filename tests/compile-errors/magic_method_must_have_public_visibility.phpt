--TEST--
The magic method A::__wakeup() must have public visibility
--FILE--
<?php
class A { private function __wakeup() {} }
--EXPECTF--
Warning: The magic method A::__wakeup() must have public visibility in %s on line 2
