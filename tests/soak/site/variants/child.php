<?php
// Its parent is one of three.
class Child extends Shape
{
    public $own = [parent::SIDES, UNIT];

    public function area() { return parent::area() + count($this->own); }
}
