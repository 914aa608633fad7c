--TEST--
An output_handler that is no function leaves output unbuffered
--INI--
output_buffering=100
output_handler=missing
--FILE--
<?php
var_dump(ob_get_level());
--EXPECT--

Warning: PHP Request Startup: function "missing" not found or invalid function name in Unknown on line 0
int(0)
