--TEST--
Loops over grids whose rows are shared, short, missing, replaced, or hold other types
--FILE--
<?php
// Reflection hides these grids from inference, which expects rows of floats.
class Holder { public $grid = [[0.5]]; }
function disguised(array $grid) {
    $holder = new Holder;
    (new ReflectionProperty($holder, 'grid'))->setValue($holder, $grid);
    return $holder->grid;
}
function spread(array $grid, int $row, int $count) {
    for ($j = 1; $j < $count; $j++) $grid[$row][$j] = $grid[0][$j] + $grid[$row][$j - 1];
    return $grid;
}
function overwrite(array $grid, int $count) {
    for ($j = 0; $j < $count; $j++) $grid[1][$j] = $j * 0.5;
    return $grid;
}
function drop_row(array $grid, int $at) {
    for ($j = 0, $sum = 0.0; $j < 4; $j++) {
        $sum += $grid[0][$j];
        $grid[$j == $at ? 0 : 2] = 1.5;
    }
    return $sum;
}
set_error_handler(function ($level, $message) { echo "$message\n"; });
function show(callable $compute) {
    try { echo json_encode($compute(), JSON_PRESERVE_ZERO_FRACTION), "\n"; }
    catch (Error $error) { echo $error->getMessage(), "\n"; }
}
$row = [1.0, 2.0, 3.0, 4.0];
$cell = 7.0;
$linked = [1.0, 2.0, &$cell, 4.0];
$grids = [[$row, $row], [$row, [1.0, 2.0, 3, '4']], [$row, [1.0, 2.0]], [$row, [1.0, 2.0, [3], 4.0]],
          [$row, $linked], [$row, &$row], [$row, null], [$row, 2.5], [$row]];
foreach ($grids as $grid) {
    show(fn() => spread(disguised($grid), 1, 4));
    show(fn() => overwrite(disguised($grid), 4));
}
show(fn() => spread(disguised([$row]), 0, 4));
show(fn() => drop_row(disguised([$row, $row, 0.5]), 2));
show(fn() => [$row, $cell]);
--EXPECT--
[[1.0,2.0,3.0,4.0],[1.0,3.0,6.0,10.0]]
[[1.0,2.0,3.0,4.0],[0.0,0.5,1.0,1.5]]
[[1.0,2.0,3.0,4.0],[1.0,3.0,6.0,10.0]]
[[1.0,2.0,3.0,4.0],[0.0,0.5,1.0,1.5]]
[[1.0,2.0,3.0,4.0],[1.0,3.0,6.0,10.0]]
[[1.0,2.0,3.0,4.0],[0.0,0.5,1.0,1.5]]
[[1.0,2.0,3.0,4.0],[1.0,3.0,6.0,10.0]]
[[1.0,2.0,3.0,4.0],[0.0,0.5,1.0,1.5]]
[[1.0,2.0,3.0,4.0],[1.0,3.0,6.0,10.0]]
[[1.0,2.0,3.0,4.0],[0.0,0.5,1.0,1.5]]
[[1.0,2.0,3.0,4.0],[1.0,3.0,6.0,10.0]]
[[1.0,2.0,3.0,4.0],[0.0,0.5,1.0,1.5]]
Trying to access array offset on null
[[1.0,2.0,3.0,4.0],{"1":2.0,"2":5.0,"3":9.0}]
[[1.0,2.0,3.0,4.0],[0.0,0.5,1.0,1.5]]
Trying to access array offset on float
Cannot use a scalar value as an array
Cannot use a scalar value as an array
Undefined array key 1
Trying to access array offset on null
[[1.0,2.0,3.0,4.0],{"1":2.0,"2":5.0,"3":9.0}]
[[1.0,2.0,3.0,4.0],[0.0,0.5,1.0,1.5]]
[[0.0,0.5,1.5,3.0]]
Trying to access array offset on float
1.5
[[0.0,0.5,1.0,1.5],1.0]
