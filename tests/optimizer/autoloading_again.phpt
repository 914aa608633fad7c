--TEST--
Each request loads the classes that fast code has met before
--FILE--
<?php
spl_autoload_register(function ($name) {
    echo "loading $name\n";
    if ($name == 'Point') { class Point { public $x = 1; } }
    if ($name == 'Tally') { class Tally { public static $count = 0; } }
    if ($name == 'Limits') { class Limits { const MOST = 3; } }
    if ($name == 'Maker') { class Maker { static function two() { return 2; } } }
});
function make() { return new Point; }
function tally() { return ++Tally::$count; }
function most() { return Limits::MOST; }
function two() { return Maker::two(); }
$sum = 0;
for ($i = 0; $i < 50; $i++) $sum += make()->x + tally() + most() + two();
echo $sum, ' ', json_encode(array_map(fn($name) => class_exists($name, false), ['Point', 'Tally', 'Limits', 'Maker']));
--EXPECT--
loading Point
loading Tally
loading Limits
loading Maker
1575 [true,true,true,true]
