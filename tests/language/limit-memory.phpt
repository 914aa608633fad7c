--TEST--
A huge allocation is a fatal error
--INI--
memory_limit=16M
--FILE--
<?php
register_shutdown_function(fn () => var_dump(error_get_last()['type']));
echo strlen(str_repeat('x', $argc << 40));
--EXPECTF--
Fatal error: Allowed memory size of 16777216 bytes exhausted (tried to allocate %d bytes) in %s on line %d
int(1)
