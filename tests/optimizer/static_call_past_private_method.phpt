--TEST--
static:: finds a subclass's method, though the calling class has a private one of that name
--FILE--
<?php
class Shape {
    private static function name() { return 'shape'; }
    public static function describe() { return static::name(); }
}
class Square extends Shape { protected static function name() { return 'square'; } }
final class Circle extends Shape { public static function name() { return 'circle'; } }
for ($i = 0; $i < 2; $i++) echo Shape::describe(), ' ', Square::describe(), ' ', Circle::describe(), "\n";
--EXPECT--
shape square circle
shape square circle
