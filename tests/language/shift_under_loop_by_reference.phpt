--TEST--
array_shift() moves a loop by reference only while its next position has an element
--FILE--
<?php
function walk(array $list, callable $change) {
    foreach ($list as $key => &$value) {
        echo "[$key=$value]";
        $change($list, $value);
    }
    echo "\n";
}
walk([1, 2, 3], fn (&$list) => array_shift($list));
walk([1, 2, 3], function (&$list) { unset($list[1]); array_shift($list); });
walk([1, 2], function (&$list, $value) { if ($value == 2) { array_shift($list); $list[] = 3; } });
walk(['a' => 1, 2], function (&$list, $value) { if ($value == 2) { array_shift($list); $list[] = 3; } });

$list = [1, 2, 3, 4];
foreach ($list as &$outer) {
    foreach ($list as &$inner) {
        echo "$outer$inner;";
        array_shift($list);
    }
}
--EXPECT--
[0=1][0=2][0=3]
[0=1]
[0=1][1=2]
[a=1][0=2][1=3]
11;12;14;44;
