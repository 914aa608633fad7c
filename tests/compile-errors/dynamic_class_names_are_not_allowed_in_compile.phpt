--TEST--
Dynamic class names are not allowed in compile-time class constant references
--INI--
fatal_error_backtraces=0
--FILE--
<?php
const A = (new B)::C;
--EXPECTF--
Fatal error: Dynamic class names are not allowed in compile-time class constant references in %s on line 2
