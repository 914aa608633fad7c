--TEST--
SplFixedArray's elements in fast code, with all that is unusual
--FILE--
<?php
class Noisy { function __destruct() { echo "freed "; } }
class Doubling extends SplFixedArray { function offsetGet($i): mixed { return 2 * parent::offsetGet($i); } }
function swap(SplFixedArray $list, $i, $j) { $held = $list[$i]; $list[$i] = $list[$j]; return $list[$j] = $held; }
function sum(SplFixedArray $list) { for ($sum = $i = 0; $i < count($list); $i++) $sum += $list[$i]; return $sum; }
final class Holder {
    function __construct(public SplFixedArray $list) {}
    function put(int $i, $value) { $this->list[$i] = $value; }
}
$list = SplFixedArray::fromArray([1, 2, 3.5, '4']);
$copy = clone $list;
$array = $list->toArray();
for ($round = 0; $round < 41; $round++) swap($list, $round % 4, 3);
echo json_encode([$list, $copy, $array, sum($list), swap($list, '1', true)]), "\n";
$doubling = new Doubling(2);
$doubling[0] = $doubling[1] = 4;
echo sum($doubling), "\n";
$holder = new Holder($list);
foreach ([[0, new Noisy], [0, 1], [4, 1], [-1, 1]] as [$i, $value]) {
    try {
        $holder->put($i, $value);
        $list->setSize(4);
    } catch (OutOfBoundsException $e) {
        echo $e->getMessage(), " on line {$e->getLine()}\n";
    }
}
for ($i = 0; $i < 3; $i++) $holder->put(1, new Noisy);
echo "done ";
--EXPECT--
[[2,"4",1,3.5],[1,2,3.5,"4"],[1,2,3.5,"4"],10.5,"4"]
16
Index invalid or out of range on line 8
Index invalid or out of range on line 8
freed freed freed done freed 
