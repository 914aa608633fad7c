--TEST--
A builtin that PHP compiles to an operation is on the line of its last argument
--FILE--
<?php
function show(Closure $body) {
    try { $body(); } catch (Error $error) { echo $error->getLine(), ': ', $error->getMessage(), "\n"; }
}
set_error_handler(fn($level, $message, $file, $line) => print "$line: $message\n");
class Broken implements Countable {
    function count(): int { echo debug_backtrace()[0]['line'], ": counted\n"; return 1; }
}
[$list, $none] = [[], null];
show(fn() => strlen(
    $list
));
show(fn() => strlen(

    $none
));
show(fn() => count(
    str_repeat(
        'a',
        2
    )
));
show(fn() => count(
    $none
        ?? 5
));
show(fn() => count(
    new Broken
));
show(fn() => strval(
    $list
));
show(fn() => get_class(
    $none
));
show(fn() => array_key_exists(
    $list,
    $list
));
show(fn() => count(
    $none,
    COUNT_RECURSIVE
));
show(fn() => strlen(
    string: $list
));
show(fn() => substr(
    $list,
    1
));
--EXPECT--
11: strlen(): Argument #1 ($string) must be of type string, array given
15: strlen(): Passing null to parameter #1 ($string) of type string is deprecated
20: count(): Argument #1 ($value) must be of type Countable|array, string given
25: count(): Argument #1 ($value) must be of type Countable|array, int given
28: counted
31: Array to string conversion
34: get_class(): Argument #1 ($object) must be of type object, null given
38: Cannot access offset of type array on array
40: count(): Argument #1 ($value) must be of type Countable|array, null given
44: strlen(): Argument #1 ($string) must be of type string, array given
47: substr(): Argument #1 ($string) must be of type string, array given
