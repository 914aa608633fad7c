--TEST--
A fast version takes more arguments than it declares, and a trace still shows them
--FILE--
<?php
class Noisy {
    public function __construct(public string $name) {}
    public function __destruct() { echo "$this->name goes, from ", json_encode(debug_backtrace()[0]['args']), "\n"; }
}
function each_of(array $items, callable $visit): int {
    $total = 0;
    foreach ($items as $key => $item) $total += $visit($item, $key, 'extra');
    return $total;
}
function shown(): string { return json_encode(array_column(debug_backtrace(), 'args')[1]); }
function depth(int $n): int {
    if ($n < 2) echo shown(), "\n";
    return $n ? 1 + depth($n - 1, "level $n") : 0;
}
function keep(Noisy $first): int { return 1; }

echo each_of(range(1, 50), fn(int $item) => $item * 2), "\n";
echo each_of([1, '2', 3.0], function (int $item) { echo shown(), "\n"; return $item; }), "\n";
foreach ([fn($item) => intdiv(1, $item), fn(string $item, array $key) => 1] as $visit) {
    try {
        each_of(['a' => 1, 'b' => 0], $visit);
    } catch (Error $error) {
        echo get_class($error), json_encode(array_column($error->getTrace(), 'args')[(int) !$error instanceof TypeError]), "\n";
    }
}
echo depth(4), "\n";
for ($i = 0; $i < 2; $i++) keep(new Noisy('parameter'), new Noisy('surplus'));
$fiber = new Fiber(fn() => each_of([5], fn($item) => Fiber::suspend(shown())));
echo $fiber->start(), "\n";
$fiber->resume(1);
--EXPECT--
2550
[1,0,"extra"]
[2,1,"extra"]
[3,2,"extra"]
6
DivisionByZeroError[0,"b","extra"]
TypeError["1","a","extra"]
[1,"level 2"]
[0,"level 1"]
4
parameter goes, from []
surplus goes, from []
parameter goes, from []
surplus goes, from []
[5,0,"extra"]
