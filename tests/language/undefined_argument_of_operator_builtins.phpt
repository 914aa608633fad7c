--TEST--
count() and get_class() refuse an undefined variable even if its warning throws
--FILE--
<?php
function show(Closure $body) {
    try { var_dump($body()); } catch (Throwable $error) {
        for (; $error; $error = $error->getPrevious())
            echo get_class($error), ': ', $error->getMessage(), ' (', count($error->getTrace()), ")\n";
    }
}
foreach ([false, true] as $throws) {
    set_error_handler(function ($level, $message) use ($throws) {
        if ($throws) throw new ErrorException($message);
        echo $message, "\n";
    });
    show(fn() => count($missing));
    show(fn() => sizeof($missing));
    show(fn() => get_class($missing));
    show(fn() => strlen($missing));
    show(fn() => intval($missing));
    show(fn() => is_int($missing));
    show(fn() => max($missing, 1));
}
--EXPECT--
Undefined variable $missing
TypeError: count(): Argument #1 ($value) must be of type Countable|array, null given (2)
Undefined variable $missing
TypeError: sizeof(): Argument #1 ($value) must be of type Countable|array, null given (2)
Undefined variable $missing
TypeError: get_class(): Argument #1 ($object) must be of type object, null given (2)
Undefined variable $missing
strlen(): Passing null to parameter #1 ($string) of type string is deprecated
int(0)
Undefined variable $missing
int(0)
Undefined variable $missing
bool(false)
Undefined variable $missing
int(1)
TypeError: count(): Argument #1 ($value) must be of type Countable|array, null given (2)
ErrorException: Undefined variable $missing (3)
TypeError: sizeof(): Argument #1 ($value) must be of type Countable|array, null given (2)
ErrorException: Undefined variable $missing (3)
TypeError: get_class(): Argument #1 ($object) must be of type object, null given (2)
ErrorException: Undefined variable $missing (3)
ErrorException: Undefined variable $missing (3)
ErrorException: Undefined variable $missing (3)
ErrorException: Undefined variable $missing (3)
ErrorException: Undefined variable $missing (3)
