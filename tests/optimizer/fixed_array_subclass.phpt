--TEST--
A subclass of SplFixedArray keeps the methods that it overrides
--FILE--
<?php
class Doubling extends SplFixedArray {
    public function offsetGet($index): mixed { return 2 * parent::offsetGet($index); }
    public function offsetSet($index, mixed $value): void { parent::offsetSet($index, $value + 1); }
    public function count(): int { return parent::count() - 1; }
}
function total(): int {
    $list = new Doubling(4);
    $sum = 0;
    for ($i = 0; $i < 4; $i++) $list[$i] = $i;
    for ($i = 0; $i < count($list); $i++) $sum += $list[$i];
    return $sum;
}
var_dump(total());
--EXPECT--
int(12)
