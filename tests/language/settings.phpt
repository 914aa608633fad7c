--TEST--
disable_functions frees a name, and zend.assertions switches at run time
--INI--
disable_functions=strrev,call_user_func
zend.assertions=1
--FILE--
<?php
function attempt(callable $action): void {
    try {
        var_dump($action());
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), "\n";
    }
}

function strrev($text) { return "own $text"; }
var_dump(strrev('version'), function_exists('call_user_func'));
attempt(fn () => call_user_func('strlen', 'a'));

attempt(fn () => assert($argc > 100 && !isset($list['key'])));
ini_set('zend.assertions', '0');
var_dump(assert(print 'not evaluated'));
--EXPECT--
string(11) "own version"
bool(false)
Error: Call to undefined function call_user_func()
AssertionError: assert($argc > 100 && !isset($list['key']))
bool(true)
