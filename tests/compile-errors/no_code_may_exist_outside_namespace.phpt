--TEST--
No code may exist outside of namespace {}
--INI--
fatal_error_backtraces=0
--FILE--
<?php
namespace A {} echo 1;
--EXPECTF--
Fatal error: No code may exist outside of namespace {} in %s on line 2
