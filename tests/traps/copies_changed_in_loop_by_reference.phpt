--TEST--
A loop by reference keeps its place in its own array, however many other copies are made and changed
--FILE--
<?php
function walk(Closure $meddle): void
{
    $list = range(1, 4);
    $turns = 0;
    foreach ($list as &$value) {
        echo $value, ' ';
        if (++$turns < 3) $meddle($list);
        if ($turns > 20) break;
    }
    echo json_encode($list), "\n";
    $list = range(1, 4);
    $turns = 0;
    array_walk($list, function ($value) use (&$list, &$turns, $meddle) {
        echo $value, ' ';
        if (++$turns < 3) $meddle($list);
    });
    echo json_encode($list), "\n";
}

walk(function (&$list) { $copy = $list; array_pop($copy); array_pop($copy); array_pop($copy); array_pop($copy); });
walk(function (&$list) { $copy = $list; array_shift($copy); });
walk(function (&$list) { $old = $list; $list[] = 9; $copy = $list; $copy[] = 8; });
walk(function (&$list) { $old = $older = $list; $list[] = 9; $old[] = 8; });
walk(function (&$list) { $old = $list; array_shift($list); $copy = $list; array_shift($copy); });
walk(function (&$list) { $copy = $list; $copy[] = 9; $list = $copy; });
--EXPECT--
1 2 3 4 [1,2,3,4]
1 2 3 4 [1,2,3,4]
1 2 3 4 [1,2,3,4]
1 2 3 4 [1,2,3,4]
1 2 3 4 9 9 [1,2,3,4,9,9]
1 2 3 4 9 9 [1,2,3,4,9,9]
1 2 3 4 9 9 [1,2,3,4,9,9]
1 2 3 4 9 9 [1,2,3,4,9,9]
1 2 3 4 [3,4]
1 2 3 4 [3,4]
1 2 3 4 9 9 [1,2,3,4,9,9]
1 2 3 4 9 9 [1,2,3,4,9,9]
