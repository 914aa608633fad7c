--TEST--
Static and global variables, computed defaults and pure builtins, in fast versions
--FILE--
<?php
function counter() { static $count = 0, $log = []; $log[] = ++$count; return count($log) + $count; }
function failing($fails) { static $value = [$fails ? throw new Exception('not yet') : 'set']; return $value[0]; }
function bump() { global $total; return ++$total; }
for ($i = 0; $i < 4; $i++) {
    try { echo failing($i < 2); } catch (Exception $e) { echo $e->getMessage(); }
    if ($i == 2) unset($total);
    echo ' ', counter(), ' ', bump(), "\n";
}

enum Unit { case Metre; #[Deprecated] case Yard; }
class Ticket { static $made = 0; function __construct() { self::$made++; } }
trait Sized { function size($size = self::SIZE) { return $size; } }
class Small { use Sized; const SIZE = 1; static function getter() { return fn($size = self::SIZE) => $size; } }
class Large { use Sized; const SIZE = 'large'; }
function defaults($unit = Unit::Metre, $end = PHP_EOL, float $ratio = Small::SIZE, $ticket = [new Ticket, 1][1]) {
    return "$unit->name " . gettype($ratio) . ' ' . Ticket::$made . $end;
}
function old($unit = Unit::Yard) {}
for ($i = 0; $i < 2; $i++) {
    echo defaults(), (new Small)->size(), (new Large)->size(), Small::getter()();
    echo Small::getter()->bindTo(null, Large::class)(), "\n";
    old();
}
echo (new ReflectionParameter('defaults', 'end'))->getDefaultValueConstantName(), "\n";

function pure($text, $number) {
    return [trim($text), strpos($text, 'b'), gettype($number), round($number), array_keys([$text => 1])[0], sin($number) > 0];
}
foreach ([[' ab ', 1.5], ['c', 2], [12, '2.5'], [null, true], [[], 1]] as [$text, $number]) {
    try { echo json_encode(pure($text, $number)), "\n"; } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
}
function name($object) { return get_class($object) . $object::class; }
foreach ([new Small, new Large, 1] as $object) {
    try { echo name($object), "\n"; } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
}
--EXPECTF--
not yet 2 1
not yet 4 2
set 6 1
set 8 2
Metre double 1
1large1large

Deprecated: Enum case Unit::Yard is deprecated in %s on line 19
Metre double 2
1large1large

Deprecated: Enum case Unit::Yard is deprecated in %s on line 19
PHP_EOL
["ab",2,"double",2," ab ",true]
["c",false,"integer",2,"c",true]
["12",false,"string",3,12,true]

Deprecated: trim(): Passing null to parameter #1 ($string) of type string is deprecated in %s on line 28

Deprecated: strpos(): Passing null to parameter #1 ($haystack) of type string is deprecated in %s on line 28

Deprecated: Using null as an array offset is deprecated, use an empty string instead in %s on line 28
["",false,"boolean",1,"",true]
trim(): Argument #1 ($string) must be of type string, array given
SmallSmall
LargeLarge
get_class(): Argument #1 ($object) must be of type object, int given
