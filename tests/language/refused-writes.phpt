--TEST--
Writes that are refused throw what PHP does, with its previous exceptions
--FILE--
<?php
function attempt($write) {
    try {
        $write();
    } catch (Throwable $error) {
        echo $error->getMessage(), '|', $error->getPrevious()?->getMessage(), "\n";
    }
}
class Hooked {
    public $set = 1 { set => $value; }
    public $get { get => 1; }
    public $reference = 1 { &get => $this->reference; }
    public $virtual { set {} }
}
foreach (['set', 'get', 'reference', 'virtual'] as $name) {
    attempt(function () use ($name) { $object = new Hooked; $object->$name = &$value; });
}
class Unreadable implements ArrayAccess {
    function offsetGet($key): mixed { throw new Exception('mine'); }
    function offsetSet($key, $value): void {}
    function offsetUnset($key): void {}
    function offsetExists($key): bool { return true; }
}
class UnreadableArray extends ArrayObject { function offsetGet($key): mixed { throw new Exception('mine'); } }
foreach ([new stdClass, new Unreadable, new UnreadableArray] as $object) attempt(fn() => $object[1] += 1);

class Guarded { public private(set) int $number = 1; }
class Upper { static function write($guarded) { $guarded->number = 2; } }
class Lower extends Upper {}
attempt(fn() => Lower::write(new Guarded));
--EXPECT--
Indirect modification of Hooked::$set is not allowed|
Cannot assign by reference to overloaded object|Indirect modification of Hooked::$get is not allowed
Cannot assign by reference to overloaded object|
Property Hooked::$virtual is write-only|
Cannot use object of type stdClass as array|Cannot use object of type stdClass as array
Cannot use object of type Unreadable as array|mine
mine|
Cannot modify private(set) property Guarded::$number from scope Lower|
