--TEST--
call_user_func() and pipes are direct calls, and a namespace brings the builtin's frame back
--FILE--
<?php
namespace {
    function attempt(callable $action): void {
        try {
            var_dump($action());
        } catch (Throwable $thrown) {
            echo $thrown::class, ': ', $thrown->getMessage(), "\n";
        }
    }
    function where() { debug_print_backtrace(); }
    function increment(&$number) { return ++$number; }
    class Relay {
        function __call($name, $arguments) { return call_user_func_array($name, $arguments); }
        #[Deprecated('use the instance')]
        static function __callStatic($name, $arguments) {}
    }

    call_user_func('where', 1);
    call_user_func_array('where', [2]);
    3 |> where(...);
    $count = 0;
    var_dump(call_user_func('increment', $count), call_user_func_array([new Relay, 'increment'], [&$count]), $count);
    attempt(fn () => call_user_func('absent', print 'never evaluated'));
    attempt(fn () => call_user_func_array('where', 'text'));
    attempt(fn () => call_user_func(strtolower('COMPACT'), 'count'));
    attempt(fn () => 1 |> increment(...));
    Relay::old();
    try { count(1); } catch (TypeError $error) { echo $error->getTraceAsString(), "\n"; }
}

namespace Library {
    call_user_func('where', 4);
    \call_user_func('where', 5);
    try { count(1); } catch (\TypeError $error) { echo $error->getTraceAsString(), "\n"; }
}
--EXPECTF--
#0 %s(18): where(1)
#0 %s(19): where(2)
#0 %s(20): where(3)

Warning: increment(): Argument #1 ($number) must be passed by reference, value given in %s on line 22
int(1)
int(1)
int(1)
TypeError: call_user_func(): Argument #1 ($callback) must be a valid callback, function "absent" not found or invalid function name
TypeError: call_user_func_array(): Argument #2 ($args) must be of type array, string given
Error: Cannot call compact() dynamically
Error: increment(): Argument #1 ($number) could not be passed by reference

Deprecated: Method Relay::old() is deprecated, use the instance in %s on line 27
#0 {main}
#0 [internal function]: where(4)
#1 %s(32): call_user_func('where', 4)
#0 %s(33): where(5)
#0 %s(34): count(1)
#1 {main}
