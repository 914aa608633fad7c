--TEST--
A trace leaves out a builtin only with the arguments that make it an operation
--FILE--
<?php
function show(Closure $body) {
    try { $body(); } catch (Throwable $error) { echo implode(' ', array_map(fn($name) => strtok($name, ':'), array_column($error->getTrace(), 'function'))), "\n"; }
}
set_error_handler(fn($level, $message) => throw new ErrorException($message));
[$list, $none, $object] = [[], null, new stdClass];
show(fn() => count($none));
show(fn() => count($none, COUNT_RECURSIVE));
show(fn() => sizeof($none, COUNT_NORMAL));
show(fn() => intval($object));
show(fn() => intval($object, 10));
show(fn() => strlen($list));
show(fn() => strlen($list, 1));
show(fn() => strlen());
show(fn() => array_key_exists($list, $list));
show(fn() => array_key_exists($list));
show(fn() => array_key_exists(1, $list, 3));
show(fn() => get_class());
show(fn() => get_class($none));
show(fn() => get_called_class());
show(fn() => get_called_class(1));
show(fn() => func_num_args(1));
show(fn() => count($missing, COUNT_RECURSIVE));
--EXPECT--
{closure show
count {closure show
sizeof {closure show
{closure {closure show
{closure intval {closure show
{closure show
strlen {closure show
strlen {closure show
{closure show
array_key_exists {closure show
array_key_exists {closure show
{closure show
{closure show
{closure show
get_called_class {closure show
func_num_args {closure show
{closure {closure show
