--TEST--
+= on an array leaves its copies alone, and a loop by reference sees what it adds
--FILE--
<?php
class Holder
{
    public array $items = ['kept' => 1];
    public static $shared = [];
}

function unite(int $n): void
{
    $list = [$n, ['x' => $n, 5 => 'five']];
    $copy = $list;
    $first = $list[0];
    $list += $list[1];
    $list += $list;
    $result = $list += [9 => 'nine'];
    $list += [10 => 'ten'];
    $holder = new Holder;
    $before = $holder->items;
    $holder->items += ['kept' => 2, 'new' => $n];
    Holder::$shared += [$n => $before];
    $nested = ['in' => $copy];
    $nested['in'] += $nested;
    echo json_encode([$first, $copy, $list, $result, $holder, Holder::$shared, $nested]), "\n";
}

for ($n = 0; $n < 2; $n++) unite($n);

$growing = [1];
foreach ($growing as $key => &$value) {
    if ($key < 3) $growing += [$key + 1 => $value * 2];
}
unset($value);
echo json_encode($growing), "\n";
--EXPECT--
[0,[0,{"x":0,"5":"five"}],{"0":0,"1":{"x":0,"5":"five"},"x":0,"5":"five","9":"nine","10":"ten"},{"0":0,"1":{"x":0,"5":"five"},"x":0,"5":"five","9":"nine"},{"items":{"kept":1,"new":0}},[{"kept":1}],{"in":{"0":0,"1":{"x":0,"5":"five"},"in":[0,{"x":0,"5":"five"}]}}]
[1,[1,{"x":1,"5":"five"}],{"0":1,"1":{"x":1,"5":"five"},"x":1,"5":"five","9":"nine","10":"ten"},{"0":1,"1":{"x":1,"5":"five"},"x":1,"5":"five","9":"nine"},{"items":{"kept":1,"new":1}},[{"kept":1},{"kept":1}],{"in":{"0":1,"1":{"x":1,"5":"five"},"in":[1,{"x":1,"5":"five"}]}}]
[1,2,4,8]
