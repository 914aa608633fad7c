<?php
const UNIT = 'square';
enum Tone { case Dark; }
function scale($value) { return $value * 2; }

class Shape
{
    const SIDES = 4;
    public static $made = 0;
    public int $size = 3;

    public function area() { return $this->size ** 2; }
    public static function named() { return static::class . UNIT; }
}
