--TEST--
An element that is updated is found before the variable on the right is read
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "$message\n"; });
function missing() {
    $list = [];
    $list[1][2] .= $tail;
    $object = new ArrayObject;
    $object['k'] += $step;
    return $list;
}
function itself() {
    $list = [[1]];
    $list[0] += $list;
    $words = ['ab'];
    $alias = &$words[0];
    for ($i = 0; $i < 2; $i++) $words[0] .= $alias;
    return [$list, $words];
}
echo json_encode([missing(), itself()]), "\n";
--EXPECT--
Undefined array key 1
Undefined array key 2
Undefined variable $tail
Undefined variable $step
Undefined array key "k"
[{"1":{"2":""}},[[[1]],["abababab"]]]
