--TEST--
What initializes a lazy object, and what a failed initializer leaves
--FILE--
<?php
function attempt(callable $action): void {
    try {
        var_dump($action());
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), "\n";
    }
}

class Point { public int $x = 1; }
$class = new ReflectionClass(Point::class);
$uses = [
    'read' => fn ($point) => $point->x,
    'cast' => fn ($point) => (array) $point,
    'compare' => fn ($point) => $point == new Point,
    'clone' => fn ($point) => clone $point,
    'encode' => json_encode(...),
    'walk' => fn ($point) => array_walk($point, fn () => null),
    'mangled' => get_mangled_object_vars(...),
];
foreach ($uses as $name => $use) {
    foreach ([$class->newLazyGhost(fn () => null), $class->newLazyProxy(fn () => new Point)] as $point) {
        $use($point);
        echo $name, $class->isUninitializedLazyObject($point) ? ' waits; ' : ' initializes; ';
    }
    echo "\n";
}

$failing = function ($point) { $point->x = 2; throw new Exception('failed'); };
foreach ([$class->newLazyGhost($failing), $class->newLazyProxy($failing)] as $point) {
    attempt(fn () => $point->x);
    echo json_encode((array) $point), "\n";
}

$point = $class->newLazyGhost(function () { $GLOBALS['point'] = null; });
try {
    $point->x = 5;
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
--EXPECT--
read initializes; read initializes; 
cast waits; cast waits; 
compare initializes; compare initializes; 
clone initializes; clone initializes; 
encode initializes; encode initializes; 
walk initializes; walk initializes; 
mangled waits; mangled waits; 
Exception: failed
[]
Exception: failed
{"x":2}
Lazy object was released during initialization
