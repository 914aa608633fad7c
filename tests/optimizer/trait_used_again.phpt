--TEST--
A subclass that uses its parent's trait again has methods of its own
--FILE--
<?php
trait Counts {
    function owner() { return self::class; }
    function next() { static $n = 0; return ++$n; }
    static function maker() { return self::class; }
}
class Base { use Counts; function made_by() { return static::maker(); } }
class Child extends Base { use Counts; }
function show(Base $o) { echo $o->owner(), ' ', $o->next(), ' ', $o->made_by(), "\n"; }
foreach ([new Base, new Child, new Base, new Child] as $o) show($o);
--EXPECT--
Base 1 Base
Child 1 Child
Base 2 Base
Child 2 Child
