<?php
define('UNIT', SECRET);
enum Tone: int { case Light = 1; case Pale = 2; }
function scale($value, $by = 0.5) { return $value * $by; }
trait Measured { public static $made = 10; public function area() { return M_PI * $this->size; } }

class Shape implements Countable
{
    use Measured;
    const SIDES = 0.5;
    public $label = UNIT, $size = 1.5;

    public function count(): int { return 1; }
    public static function named() { return 'circle'; }
}
