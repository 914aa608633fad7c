--TEST--
A title is kept, and leaves the environment whole
--FILE--
<?php
$environment = getenv();
var_dump(cli_set_process_title('worker: ' . str_repeat('busy ', 10)), cli_set_process_title('worker: idle'));
var_dump(getenv() === $environment);
var_dump(@cli_set_process_title(str_repeat('x', 10 << 20)), cli_get_process_title());
echo error_get_last()['message'], "\n";
--EXPECT--
bool(true)
bool(true)
bool(true)
bool(false)
string(12) "worker: idle"
cli_set_process_title(): cli_set_process_title had an error: Too long
