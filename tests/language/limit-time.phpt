--TEST--
The time limit ends a loop, and then a shutdown function
--INI--
hard_timeout=1
--FILE--
<?php
set_time_limit(1);
register_shutdown_function(function () { while (true); });
while (true);
--EXPECTF--
Fatal error: Maximum execution time of 1 second exceeded in %s on line %d

Fatal error: Maximum execution time of 1 second exceeded in %s on line %d
