--TEST--
Interpreted code is right when its specialised handlers meet other cases
--FILE--
<?php
// The same instructions run first on the cases that their handlers expect, and then on others.
eval(<<<'CODE'
class Noisy implements Countable {
    public $x = 1;
    function __construct(private bool $throws = false) {}
    function count(): int { return 7; }
    function __destruct() { if ($this->throws) throw new Exception("gone"); }
}
function by_value($a) { return $a; }
function by_reference(&$a) { return $a = "written"; }
function size($f, $v) { return $f($v); }
function test($make) { return is_object($make()) ? "object" : "other"; }
function pass($f, $a, $o) { $f($a["k"]); $f($o->x); return [$a, $o->x]; }
function before($list, $i) { return $list[$i - 1] ?? $list[$i - 1]; }
function scale($a, $b) { $sum = $a + $b * 3; return $sum; }
function keys($items) { $out = ""; foreach ($items as $k => $v) $out .= "$k=$v;"; return $out; }
function nested($a) { return $a["x"]["y"]; }
function kind($v) { if ($v instanceof Countable) return "countable"; return "plain"; }
function bump($a, $by) { $a["n"] += $by; ++$a["n"]; return $a["n"]; }
function below($a, $b) { return [$a < $b, $a <= $b, $a == $b, $a <=> $b]; }
CODE);
set_error_handler(function ($level, $message, $file, $line) { echo "line $line: $message\n"; });
function show($f, ...$arguments) {
    try { echo json_encode($f(...$arguments)), "\n"; } catch (Throwable $e) { echo "line {$e->getLine()}: {$e->getMessage()}\n"; }
}
foreach ([["count", [1, 2]], ["count", new Noisy], ["count", 3], ["strlen", "abc"], ["is_int", 1]] as $each) show("size", ...$each);
foreach ([fn () => 1, fn () => new Noisy, fn () => new Noisy(true)] as $make) show("test", $make);
foreach (["by_value", "by_reference", "by_value"] as $f) show("pass", $f, ["k" => 1], new Noisy);
$holes = [1, 2, 3];
unset($holes[1]);
foreach ([[[5], 1], [$holes, 2], ["abc", 2], [[5], "1"], [null, 1]] as $each) show("before", ...$each);
foreach ([[1, 2], [0.5, 2], [1, PHP_INT_MAX], [PHP_INT_MAX, 1], [[], 1]] as $each) show("scale", ...$each);
foreach ([["a" => 1, 2], $holes, (function () { yield "g" => 1.5; })(), (object) ["p" => null]] as $each) show("keys", $each);
foreach ([["x" => ["y" => 1]], ["x" => []], [], ["x" => new ArrayObject(["y" => 2])]] as $each) show("nested", $each);
foreach ([new Noisy, new Noisy, new stdClass, 1, new ArrayObject] as $each) show("kind", $each);
foreach ([[["n" => 1], 1], [["n" => PHP_INT_MAX], 0], [["n" => "1"], 0.5], [[], 1]] as $each) show("bump", ...$each);
foreach ([[1, 2], [2.5, 1.5], [NAN, NAN], [1.0, NAN], [0.0, -0.0]] as $each) show("below", ...$each);
--EXPECT--
2
7
line 9: count(): Argument #1 ($value) must be of type Countable|array, int given
3
true
"other"
"object"
line 5: gone
[{"k":1},1]
[{"k":"written"},"written"]
[{"k":1},1]
5
line 12: Undefined array key 1
null
"b"
5
line 12: Trying to access array offset on null
null
7
6.5
2.7670116110564327e+19
9.223372036854776e+18
line 13: Unsupported operand types: array + int
"a=1;0=2;"
"0=1;2=3;"
"g=1.5;"
"p=;"
1
line 15: Undefined array key "y"
null
line 15: Undefined array key "x"
line 15: Trying to access array offset on null
null
2
"countable"
"countable"
"plain"
"plain"
"countable"
3
9.223372036854776e+18
2.5
line 17: Undefined array key "n"
2
[true,true,false,-1]
[false,false,false,1]
[false,false,false,1]
[false,false,false,1]
[false,true,true,0]
