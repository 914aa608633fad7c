--TEST--
Constant expressions keep their limits and their lines
--FILE--
<?php
function attempt(callable $action): void {
    try {
        var_dump($action());
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), "\n";
    }
}

enum Level: int { case Low = 1; const Default = self::Low; }
class Box { public $content = 1; static function __callStatic($name, $arguments) {} }
const LOW = Level::Default->value;
const BOX = new Box;
var_dump(LOW);

function property($value = BOX->content) {}
function element($value = new ArrayObject([1])[0]) {}
function spread($value = [...BOX]) {}
function magic($value = Box::anything(...)) {}
foreach (['property', 'element', 'spread', 'magic'] as $function) attempt($function);

class Broken {
    const ALONE = UNDEFINED;
    const SUM = 1 + UNDEFINED;
    const LOOP = self::LOOP;
}
foreach (['ALONE', 'SUM', 'LOOP'] as $name) {
    try {
        Broken::{$name};
    } catch (Error $error) {
        echo $error->getMessage(), ' on line ', $error->getLine(), "\n", $error->getTraceAsString(), "\n";
    }
}

function defaults($a = Level::Low, $b = \Level::Low, $c = [LOW + 1], $d = static function () {}) {}
foreach (new ReflectionFunction('defaults')->getParameters() as $parameter) echo $parameter, "\n";

const CONTENT = BOX->content;
--EXPECTF--
int(1)
Error: Fetching properties on non-enums in constant expressions is not allowed
Error: Cannot use [] on objects in constant expression
Error: Only arrays can be unpacked in constant expression
Error: Creating a callable for the magic __callStatic() method is not supported in constant expressions
Undefined constant "UNDEFINED" on line 29
#0 {main}
Undefined constant "UNDEFINED" on line 24
#0 %s(29): [constant expression]()
#1 {main}
Cannot declare self-referencing constant self::LOOP on line 25
#0 %s(29): [constant expression]()
#1 {main}
Parameter #0 [ <optional> $a = Level::Low ]
Parameter #1 [ <optional> $b = \Level::Low ]
Parameter #2 [ <optional> $c = [LOW + 1] ]
Parameter #3 [ <optional> $d = Closure({closure:defaults():35}) ]

Fatal error: Uncaught Error: Fetching properties on non-enums in constant expressions is not allowed in %s:38
Stack trace:
#0 {main}
  thrown in %s on line 38
