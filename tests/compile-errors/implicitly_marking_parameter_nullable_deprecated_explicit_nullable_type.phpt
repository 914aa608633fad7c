--TEST--
f(): Implicitly marking parameter $a as nullable is deprecated, the explicit nullable type must be used instead
--FILE--
<?php
function f(A&B $a = null) {}
--EXPECTF--
Deprecated: f(): Implicitly marking parameter $a as nullable is deprecated, the explicit nullable type must be used instead in %s on line 2
