--TEST--
Small arrays keep their entries and keys as they grow, change layout and are rebuilt
--FILE--
<?php
function made(string $text) { return strrev(strrev($text)); }

$record = ['id' => 1, 'name' => 'a'];
$copy = $record;
$copy[made('extra')] = 2;
$merged = [...$record, ...$copy];
unset($copy['id'], $copy['extra']);
$filler = [made('other'), made('texts')];
echo json_encode([$record, $copy, $merged]), "\n";

foreach ([1, 4, 31, 32, 33] as $count) {
    $list = range(1, $count);
    array_shift($list);
    array_push($list, 7, 8, 9);
    $list[made('key')] = 0;
    array_unshift($list, -1);
    ksort($list, SORT_STRING);
    echo count($list), ' ', array_sum($list), ' ', array_key_last($list), "\n";
}
--EXPECT--
[{"id":1,"name":"a"},{"name":"a"},{"id":1,"name":"a","extra":2}]
5 23 key
8 32 key
35 518 key
36 550 key
37 583 key
