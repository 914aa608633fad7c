--TEST--
What eval() made stays whole while much other code comes and goes
--FILE--
<?php
class Host { private $secret = 5; function run($code) { return eval($code); } function name() { return 'host'; } }
$closure = eval('return function ($x = [1, "two"]) { static $n = 0; return [$x, ++$n]; };');
$generator = eval('return (function () { yield "first"; yield "second"; })();');
$literal = eval('return ["key" => ["nested", 1.5]];');
$type = (new ReflectionFunction(eval('return fn(ArrayObject|Countable $x) => 1;')))->getParameters()[0]->getType();
eval('function declared() { return "declared"; } class Made { const TEXT = "made"; } const FIXED = "fixed";');
$anonymous = fn() => eval('return new class { static $n = 0; function bump() { return ++self::$n; } };');
echo $anonymous()->bump(), $anonymous()->bump(), "\n";
$host = new Host;
$sum = eval('$sum = 0; for ($i = 0; $i < 6000; $i++) $sum += $host->run("return \$this->secret + $i + strlen(\$this->name());"); return "$sum";');
$generator->next();
echo json_encode([$sum, $closure(), $closure(), $generator->current(), $literal, "$type", declared(), Made::TEXT, FIXED]), "\n";
--EXPECT--
11
["18051000",[[1,"two"],1],[[1,"two"],2],"second",{"key":["nested",1.5]},"ArrayObject|Countable","declared","made","fixed"]
