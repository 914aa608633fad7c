--TEST--
f(): Optional parameter $a declared before required parameter $b is implicitly treated as a required parameter
--FILE--
<?php
function f(?A $a = null, $b) {}
--EXPECTF--
Deprecated: f(): Optional parameter $a declared before required parameter $b is implicitly treated as a required parameter in %s on line 2
