--TEST--
Builtin classes survive properties that ArrayObject has overwritten
--FILE--
<?php
error_reporting(E_ALL & ~E_DEPRECATED);
function overwrite(object $object, string $name, mixed $value) {
    $view = new ArrayObject($object);
    $view[$name] = $value;
    return $object;
}
foreach ([1, STDIN, stream_context_create()] as $handle) {
    try { overwrite(dir('.'), 'handle', $handle)->read(); } catch (Error $error) { echo $error->getMessage(), "\n"; }
}

$exception = overwrite(new Exception('first'), "\0Exception\0previous", new stdClass);
var_dump($exception->getPrevious()::class, substr_count("$exception", 'Stack trace'));

$engine = new Random\Engine\Mt19937(1);
var_dump(overwrite(new Random\Randomizer($engine), 'engine', new stdClass)->nextInt());

$token = overwrite(new PhpToken(T_STRING, 'a'), 'text', []);
var_dump($token->getTokenName());
--EXPECT--
Internal directory stream has been altered
Internal directory stream has been altered
Directory::read(): cannot use Directory resource after it has been closed
string(8) "stdClass"
int(1)
int(895547922)
string(8) "T_STRING"
