--TEST--
Unsupported declare 'foo'
--FILE--
<?php
declare(foo=1);
--EXPECTF--
Warning: Unsupported declare 'foo' in %s on line 2
