<?php
const UNIT = [1];
class_alias(Level::class, 'Tone');
function scale(...$values) { return count($values); }

class Other extends ArrayObject
{
    const SIDES = '7';
    public static $made = 'a';

    public function __get($name) { return 5; }
    public function __call($name, $arguments) { return 6; }
    public static function __callStatic($name, $arguments) { return $name; }
}

class_alias(Other::class, 'Shape');
