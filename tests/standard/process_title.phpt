--TEST--
A title replaces the command line, and leaves the arguments and the environment whole
--FILE--
<?php
$environment = getenv();
var_dump(cli_set_process_title('worker: ' . str_repeat('busy ', 10)), cli_set_process_title('worker: idle'));
var_dump(rtrim(file_get_contents('/proc/self/cmdline'), "\0"), getenv() === $environment);
var_dump(@cli_set_process_title(str_repeat('x', 10 << 20)), cli_get_process_title());
echo error_get_last()['message'], "\n";
--EXPECT--
bool(true)
bool(true)
string(12) "worker: idle"
bool(true)
bool(false)
string(12) "worker: idle"
cli_set_process_title(): cli_set_process_title had an error: Too long
