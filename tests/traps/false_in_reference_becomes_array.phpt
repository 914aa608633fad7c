--TEST--
False in a reference becomes an array silently, unless the element itself is assigned or unset
--FILE--
<?php
set_error_handler(function ($level, $message, $file, $line) { echo "$line: $message\n"; });

function write(&$flag, $plain): void
{
    $flag['a']['b'] = $plain['a']['b'] = 1;
    $flag = false;
    $flag['a'] = 1;
    $flag = false;
    $element = &$flag['a'];
    $flag = false;
    unset($flag['a']['b']);
    unset($flag['a']);
    var_dump($flag);
}

$flag = false;
write($flag, false);
--EXPECT--
6: Automatic conversion of false to array is deprecated
8: Automatic conversion of false to array is deprecated
13: Automatic conversion of false to array is deprecated
bool(false)
