--TEST--
Namespace declarations cannot be nested
--INI--
fatal_error_backtraces=0
--FILE--
<?php
namespace A { namespace B {} }
--EXPECTF--
Fatal error: Namespace declarations cannot be nested in %s on line 2
