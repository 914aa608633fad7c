--TEST--
A builtin that is an operator has no place in a trace if it was given an undefined variable
--FILE--
<?php
namespace {
    function calls(Closure $run) {
        try {
            $run();
        } catch (Error $error) {
            echo implode(' ', array_column($error->getTrace(), 'function')), ': ', $error->getMessage(), "\n";
        }
    }
    set_error_handler(fn($level, $message) => print "$message\n");
    $null = null;
    calls(fn() => in_array(1, $missing));
    calls(fn() => in_array($missing, $null));
    calls(fn() => in_array(1, $null));
    calls(fn() => array_search(1, $missing));
    var_dump(max($missing, 1), min(1, $missing), substr('abc', 1, $missing), trim($missing));
}
namespace Shop {
    function trim($text) { return [$text]; }
    \calls(fn() => in_array(1, $missing));
    var_dump(trim($missing));
}
--EXPECTF--
Undefined variable $missing
{closure:%s:12} calls: in_array(): Argument #2 ($haystack) must be of type array, null given
Undefined variable $missing
{closure:%s:13} calls: in_array(): Argument #2 ($haystack) must be of type array, null given
in_array {closure:%s:14} calls: in_array(): Argument #2 ($haystack) must be of type array, null given
Undefined variable $missing
array_search {closure:%s:15} calls: array_search(): Argument #2 ($haystack) must be of type array, null given
Undefined variable $missing
Undefined variable $missing
Undefined variable $missing
Undefined variable $missing
trim(): Passing null to parameter #1 ($string) of type string is deprecated
int(1)
NULL
string(2) "bc"
string(0) ""
Undefined variable $missing
{closure:%s:20} calls: in_array(): Argument #2 ($haystack) must be of type array, null given
Undefined variable $missing
array(1) {
  [0]=>
  NULL
}
