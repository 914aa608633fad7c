--TEST--
A copy made inside a loop by reference shares the elements that are still to come
--FILE--
<?php
function copies(array $list) {
    foreach ($list as &$element) { $element = 5; $copies[] = $list; }
    echo json_encode($copies), "\n";
}
function changed_copy(array $list) {
    foreach ($list as &$element) { $element *= 2; $copy = $list; $copy[] = 0; $copies[] = $copy; }
    echo json_encode([$list, $copies]), "\n";
}
function changed_subject(array $list) {
    foreach ($list as $key => &$element) { $element *= 2; $copies[] = $list; if ($key == 0) $list[] = 9; }
    echo json_encode([$list, $copies]), "\n";
}
function summed_meanwhile(array $list) {
    foreach ($list as &$element) {
        $element += 0.5;
        $copy ??= $list;
        for ($i = 0, $sum = 0; $i < 3; $i++) $sum += $copy[$i];
        echo $sum, "\n";
    }
}
$list = [1, 2, 3];
copies($list); changed_copy($list); changed_subject($list); summed_meanwhile($list);
echo json_encode($list), "\n";
--EXPECT--
[[5,5,5],[5,5,5],[5,5,5]]
[[2,4,6],[[2,2,3,0],[2,4,3,0],[2,4,6,0]]]
[[2,4,6,18],[[2,2,3],[2,4,6,18],[2,4,6,18],[2,4,6,18]]]
6.5
7
7.5
[1,2,3]
