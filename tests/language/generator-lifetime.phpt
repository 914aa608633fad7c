--TEST--
Generators run their finally blocks when dropped, and refuse misuse
--FILE--
<?php
function attempt(callable $action): void {
    try {
        var_dump($action());
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), "\n";
    }
}

function guarded(string $name) {
    try {
        yield 1;
    } finally {
        echo "closing $name\n";
    }
}
foreach (guarded('by break') as $value) break;
$unstarted = guarded('never');
unset($unstarted);

$stubborn = (function () { try { yield; } finally { yield; } })();
$stubborn->current();
attempt(function () use (&$stubborn) { $stubborn = null; });

function keys() { yield 5 => 'a'; yield 'b'; yield 'x' => 'c'; yield -9 => 'd'; yield 'e'; yield from [7, 8]; }
foreach (keys() as $key => $value) echo "$key=$value ";
echo "\n";

function &elements(array &$list) { foreach ($list as &$element) yield $element; }
$numbers = [1, 2];
foreach (elements($numbers) as &$number) $number *= 10;
echo json_encode($numbers), "\n";

$used = keys();
$used->next();
attempt($used->rewind(...));
attempt($used->getReturn(...));
attempt(fn () => clone $used);
attempt(fn () => new Generator);
attempt(function () { foreach (keys() as &$value); });

$last = guarded('at exit');
$last->current();
echo "end\n";
--EXPECT--
closing by break
Error: Cannot yield from finally in a force-closed generator
5=a 6=b x=c -9=d 7=e 0=7 1=8 
[10,20]
Exception: Cannot rewind a generator that was already run
Exception: Cannot get return value of a generator that hasn't returned
Error: Trying to clone an uncloneable object of class Generator
Error: The "Generator" class is reserved for internal use and cannot be manually instantiated
Exception: You can only iterate a generator by-reference if it declared that it yields by-reference
end
closing at exit
