--TEST--
An undefined variable is reported as it is assigned, and null is assigned even if the handler throws
--FILE--
<?php
class Box implements ArrayAccess {
    public $loose = 1, $product = 6, $list = [1];
    public int $typed = 1;
    public ?int $optional = 1;
    public static $shared = 1;
    public $hooked = 1 { set { echo "hook\n"; $this->hooked = $value; } }
    function __set($name, $value) { echo "__set\n"; }
    function offsetSet($key, $value): void { echo "offsetSet\n"; }
    function offsetGet($key): mixed { return 1; }
    function offsetExists($key): bool { return true; }
    function offsetUnset($key): void {}
}

function write(int $case) {
    [$plain, $list, $text, $box, $bare, $number] = [1, [1, [2]], 'abc', new Box, new stdClass, 5];
    $alias = &$shared;
    $shared = $GLOBALS['global'] = Box::$shared = 1;
    try {
        match ($case) {
            0 => $plain = $missing,
            1 => $alias = $missing,
            2 => $list[0] = $missing,
            3 => $list[] = $missing,
            4 => $list[1.5][7] = $missing,
            5 => $list[0] = $nothing[0] = $nothing,
            6 => $text[1] = $missing,
            7 => $box[1] = $missing,
            8 => $box->loose = $missing,
            9 => $box->typed = $missing,
            10 => $box->optional = $missing,
            11 => $box->hooked = $missing,
            12 => $box->magic = $missing,
            13 => $bare->fresh = $missing,
            14 => $box->product *= $missing,
            15 => $box->list[] = $missing,
            16 => $number->property = $missing,
            17 => $number[0] = $missing,
            18 => Box::$shared = $missing,
            19 => $GLOBALS['global'] = $missing,
            20 => $list[5] ??= $missing,
            21 => $nothing->first->second += $missing,
        };
    } catch (Throwable $error) {
        for (; $error; $error = $error->getPrevious()) echo get_class($error), ': ', $error->getMessage(), "\n";
    }
    echo json_encode([$plain, $shared, $list, $text, $box, $bare, Box::$shared, $GLOBALS['global']]), "\n";
}

foreach ([false, true] as $throws) {
    set_error_handler(function ($level, $message) use ($throws) {
        echo "$message\n";
        if ($throws && str_starts_with($message, 'Undefined variable')) throw new Exception;
    });
    for ($case = 0; $case < 22; $case++) write($case);
}

set_error_handler(function () { $GLOBALS['rows'] = 'gone'; });
$rows = [range(1, 3)];
$rows[0][1] = $missing;
var_dump($rows);
--EXPECT--
Undefined variable $missing
[null,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
[1,null,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
[1,1,[null,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
[1,1,[1,[2],null],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Implicit conversion from float 1.5 to int loses precision
Undefined variable $missing
[1,1,[1,{"0":2,"7":null}],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $nothing
[1,1,[null,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
Error: Cannot assign an empty string to a string offset
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
offsetSet
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
[1,1,[1,[2]],"abc",{"loose":null,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
TypeError: Cannot assign null to property Box::$typed of type int
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":null,"hooked":1},{},1,1]
Undefined variable $missing
hook
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":null},{},1,1]
Undefined variable $missing
__set
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{"fresh":null},1,1]
Undefined variable $missing
[1,1,[1,[2]],"abc",{"loose":1,"product":0,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1,null],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
Error: Attempt to assign property "property" on int
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Error: Cannot use a scalar value as an array
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},null,1]
Undefined variable $missing
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,null]
Undefined variable $missing
[1,1,{"0":1,"1":[2],"5":null},"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $nothing
Error: Attempt to modify property "first" on null
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
Exception: 
[null,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
Exception: 
[1,null,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
Exception: 
[1,1,[null,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
Exception: 
[1,1,[1,[2],null],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Implicit conversion from float 1.5 to int loses precision
Undefined variable $missing
Exception: 
[1,1,[1,{"0":2,"7":null}],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $nothing
Exception: 
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
Error: Cannot assign an empty string to a string offset
Exception: 
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
Exception: 
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
Exception: 
[1,1,[1,[2]],"abc",{"loose":null,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
Exception: 
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
Exception: 
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":null,"hooked":1},{},1,1]
Undefined variable $missing
Exception: 
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
Exception: 
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
Exception: 
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{"fresh":null},1,1]
Undefined variable $missing
Exception: 
[1,1,[1,[2]],"abc",{"loose":1,"product":0,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
Exception: 
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1,null],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
Error: Attempt to assign property "property" on int
Exception: 
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Error: Cannot use a scalar value as an array
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $missing
Exception: 
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},null,1]
Undefined variable $missing
Exception: 
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,null]
Undefined variable $missing
Exception: 
[1,1,{"0":1,"1":[2],"5":null},"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
Undefined variable $nothing
Error: Attempt to modify property "first" on null
Exception: 
[1,1,[1,[2]],"abc",{"loose":1,"product":6,"list":[1],"typed":1,"optional":1,"hooked":1},{},1,1]
string(4) "gone"
