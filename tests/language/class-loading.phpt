--TEST--
What is hoisted, what autoloads, and what a failed declaration throws
--FILE--
<?php
function attempt(callable $action): void {
    try {
        var_dump($action());
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), "\n";
    }
}

spl_autoload_register(function ($name) { echo "autoload $name\n"; });

foreach (['Plain', 'Child', 'Suit', 'Printable', 'Counted'] as $name) echo $name, ': ', +class_exists($name, false), "\n";
class Plain {}
class Child extends Plain {}
enum Suit {}
class Printable { function __toString() { return ''; } }
class Counted implements Countable { function count(): int { return 0; } }

$missing = 'Missing';
var_dump(new Plain instanceof Missing, new Plain instanceof $missing, new Child instanceof ('Plain'));
attempt(fn () => new $missing);
attempt(fn () => new Plain instanceof $argc);
attempt(function () { class UsesMissing { use Missing; } });
attempt(function () { class ExtendsMissing extends Missing {} });

class Relative { static function make(string $name) { return new $name; } }
attempt(fn () => Relative::make('self'));

interface Wide {}
interface Narrow extends Wide {}
class Hooked { public Narrow $value { set(Wide $value) {} } }

set_error_handler(fn ($level, $message) => throw new Exception(substr($message, 0, 40)));
attempt(function () { class Untyped extends ArrayObject { function count() { return 3; } } });
var_dump(count(new Untyped));

interface Built { function __construct(int $size); }
interface BuiltLoosely extends Built { function __construct(int|float $size); }
class Strict implements BuiltLoosely { function __construct(int $size) {} }
--EXPECTF--
Plain: 1
Child: 1
Suit: 0
Printable: 0
Counted: 0
bool(false)
bool(false)
bool(true)
autoload Missing
Error: Class "Missing" not found
Error: Class name must be a valid object or a string
autoload Missing
Error: Trait "Missing" not found
autoload Missing
Error: Class "Missing" not found
autoload self
Error: Class "self" not found
Exception: Return type of Untyped::count() should e
int(3)

Fatal error: Declaration of Strict::__construct(int $size) must be compatible with BuiltLoosely::__construct(int|float $size) in %s on line 39
