--TEST--
A loop by reference goes on at PHP's place when its array is rebuilt
--FILE--
<?php
function walk(array $list, int $when, callable $change) {
    foreach ($list as $key => &$value) {
        echo "[$key=$value]";
        if (!$when--) $change($list);
    }
    echo "\n";
}
walk([1, 2, 3], 0, fn (&$list) => array_shift($list));
walk([1, 2, 3], 0, function (&$list) { unset($list[1]); array_shift($list); });
walk([1, 2], 1, function (&$list) { array_shift($list); $list[] = 3; });
walk(['a' => 1, 2], 1, function (&$list) { array_shift($list); $list[] = 3; });
walk([1, 2, 3], 0, function (&$list) { unset($list[0]); array_unshift($list, 4); });
walk([1, 2, 3], 0, function (&$list) { unset($list[0]); sort($list); });
walk([1, 2, 3, 4, 5], 0, function (&$list) { array_splice($list, 0, 1); });
walk([1, 2, 3, 4, 5], 0, function (&$list) { array_splice($list, 0, 0, [7, 8]); });
walk([1, 2, 3, 4, 5], 0, function (&$list) { array_splice($list, 1, 1, [7, 8]); });
walk([1, 2, 3, 4, 5], 0, function (&$list) { array_splice($list, 2, 0, [7]); });

$list = [1, 2, 3, 4];
foreach ($list as &$outer) {
    foreach ($list as &$inner) {
        echo "$outer$inner;";
        array_shift($list);
    }
}
--EXPECT--
[0=1][0=2][1=3]
[0=1]
[0=1][1=2]
[a=1][0=2][1=3]
[0=1][2=3]
[0=1][0=2][1=3]
[0=1][0=2][1=3][2=4][3=5]
[0=1][5=4][6=5]
[0=1][5=5]
[0=1][1=2][2=7][3=3][4=4][5=5]
11;12;14;44;
