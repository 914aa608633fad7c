--TEST--
As an operation, array_key_exists() warns of an undefined key without also deprecating null
--FILE--
<?php
namespace Shop;

function show(\Closure $body) {
    try { var_dump($body()); } catch (\Throwable $error) {
        for (; $error; $error = $error->getPrevious()) echo $error::class, ': ', $error->getMessage(), "\n";
    }
}
foreach ([false, true] as $throws) {
    set_error_handler(function ($level, $message) use ($throws) {
        if ($throws) throw new \ErrorException($message);
        echo $message, "\n";
    });
    [$none, $table] = [null, ['' => 1]];
    show(fn() => \array_key_exists($missing, $table));
    show(fn() => \array_key_exists($missing, ['a' => 1]));
    show(fn() => \array_key_exists($none, $table));
    show(fn() => array_key_exists($missing, $table));
    show(fn() => \key_exists($missing, $table));
    show(fn() => \array_key_exists(key: $missing, array: $table));
}
--EXPECT--
Undefined variable $missing
bool(true)
Undefined variable $missing
bool(false)
Using null as the key parameter for array_key_exists() is deprecated, use an empty string instead
bool(true)
Undefined variable $missing
Using null as the key parameter for array_key_exists() is deprecated, use an empty string instead
bool(true)
Undefined variable $missing
Using null as the key parameter for array_key_exists() is deprecated, use an empty string instead
bool(true)
Undefined variable $missing
Using null as the key parameter for array_key_exists() is deprecated, use an empty string instead
bool(true)
ErrorException: Undefined variable $missing
ErrorException: Undefined variable $missing
ErrorException: Using null as the key parameter for array_key_exists() is deprecated, use an empty string instead
ErrorException: Undefined variable $missing
ErrorException: Undefined variable $missing
ErrorException: Undefined variable $missing
