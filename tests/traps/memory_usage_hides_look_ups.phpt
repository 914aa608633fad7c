--TEST--
The first look-up of a function does not show in memory_get_usage()
--FILE--
<?php
$name = strrev('nelrts');
$before = memory_get_usage();
$exists = function_exists($name);
$after = memory_get_usage();
var_dump($exists, $after - $before);
--EXPECT--
bool(true)
int(0)
