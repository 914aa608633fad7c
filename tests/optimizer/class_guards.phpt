--TEST--
Classes and functions that inference did not foresee
--FILE--
<?php
namespace App;
class Point {
    public int $x = 1;
    public float $y = 2;
    const SIDES = 0;
    static int $made = 0;
    function __construct() { static::$made++; }
    function size() { return $this->x + static::SIDES; }
    function __get($name) { return 77; }
}
function measure(Point $point) { $point->y = $point->x; $point->x += 1; return [$point->size(), $point->x, $point->y]; }
function peek($anything) { return $anything->x; }
function length($text) { return strlen($text); }
function call(callable $function, $value) { return $function($value); }
function show($value) { echo json_encode($value, JSON_PRESERVE_ZERO_FRACTION), "\n"; }

for ($i = 0; $i < 2; $i++) show(measure(new Point));
eval('namespace App;
    class Hooked extends Point { public int $x = 5 { get => $this->x * 10; } const SIDES = 3; static int $made = 100; }
    class Other extends Point { function size() { return "other"; } }
    function strlen($text) { return "shadowed"; }');
show([measure(new Hooked), measure(new Other), Point::$made, Hooked::$made, length('abc')]);
$unset = new Point;
unset($unset->x);
$lazy = new \ReflectionClass(Point::class)->newLazyGhost(function ($point) { $point->x = 40; });
show([peek(new Point), peek($unset), peek($lazy), peek((object) ['x' => 'plain'])]);
$aliased = new Point;
$alias = &$aliased->x;
show([measure($aliased), $alias]);
$aliased->x = PHP_INT_MAX;
try { measure($aliased); } catch (\TypeError $error) { echo $error->getMessage(), "\n"; }
try { measure(new \stdClass); } catch (\TypeError $error) { echo strtok($error->getMessage(), ','), "\n"; }
$reader = function ($add) { return $this->x + $add; };
show([call($reader->bindTo(new Point), 1), call($reader->bindTo(new Hooked, Hooked::class), 1), call('ucfirst', 'a')]);
?>
--EXPECT--
[2,2,1.0]
[2,2,1.0]
[[513,510,50.0],["other",2,1.0],3,101,"shadowed"]
[1,77,40,"plain"]
[[2,2,1.0],2]
Cannot assign float to reference held by property App\Point::$x of type int
App\measure(): Argument #1 ($point) must be of type App\Point
[2,51,"A"]
