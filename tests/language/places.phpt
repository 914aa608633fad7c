--TEST--
Writes reach through variable variables, returned references and overloaded members
--FILE--
<?php
function attempt(callable $action): void {
    try {
        var_dump($action());
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), "\n";
    }
}

foreach ([0, 1] as $row) foreach ([0, 1] as $column) ${"row$row"}[$column] = $row + $column;
echo json_encode([$row0, $row1]), "\n";

function &same($object) { return $object; }
$holder = new stdClass;
same($holder)->list[] = 'kept';
echo json_encode($holder), "\n";

$map = new WeakMap;
$map[$holder] = [];
$map[$holder][] = 1;
var_dump($map[$holder]);

class Eraser { function __destruct() { $GLOBALS['bound'] = 'erased'; } }
$bound = new Eraser;
$replacement = 'new';
var_dump($bound = &$replacement);

$index = 0;
$order[$index++] = $index++;
$order[$index] = $index = 7;
[$order, $second] = [$order, 2];
echo json_encode($order), "\n";

class Typed { public int $count = 1; public ?string $name = null; public private(set) static int $total = 0; }
$typed = new Typed;
$count = &$typed->count;
attempt(function () use (&$count) { $count = 'many'; });
attempt(function () use (&$count) { $count = PHP_INT_MAX; $count++; });
attempt(function () use ($typed, &$count) { $typed->name = &$count; });
attempt(fn () => $typed->name[] = 1);
attempt(fn () => Typed::$total++);

function &checked(): int { $value = 1; try { return $value; } finally { $value = 'changed'; } }
attempt(checked(...));

$name = "with\0nul";
set_error_handler(fn ($level, $message) => print addcslashes($message, "\0") . "\n");
echo $$name, match ($undefined) { 1, 2, 3 => 'number', default => "warned once\n" };
var_dump(is_array($_ENV), $_REQUEST);
--EXPECT--
[[0,1],[1,2]]
{"list":["kept"]}
array(1) {
  [0]=>
  int(1)
}
string(6) "erased"
{"0":1,"7":7}
TypeError: Cannot assign string to reference held by property Typed::$count of type int
TypeError: Cannot increment a reference held by property Typed::$count of type int past its maximal value
TypeError: Reference with value of type int held by property Typed::$count of type int is not compatible with property Typed::$name of type ?string
TypeError: Cannot auto-initialize an array inside property Typed::$name of type ?string
Error: Cannot indirectly modify private(set) property Typed::$total from global scope
TypeError: checked(): Return value must be of type int, string returned
Undefined variable $with\000nul
Undefined variable $undefined
warned once
bool(true)
array(0) {
}
