--TEST--
The backtick (`) operator is deprecated, use shell_exec() instead
--FILE--
<?php
function files() { return `ls`; }
--EXPECTF--
Deprecated: The backtick (`) operator is deprecated, use shell_exec() instead in %s on line 2
