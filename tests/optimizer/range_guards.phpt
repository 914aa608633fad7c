--TEST--
A counted loop that starts or ends outside its list behaves as any other
--FILE--
<?php
function total(array $list, int $from, int $to) {
    $sum = 0;
    for ($i = $from; $i <= $to; $i++) {
        $sum += $list[$i];
        if ($list[$i] === 4) break;
    }
    return $sum;
}
echo total([1, 2, 3], 0, 2), total([1, 2, 3], -1, 1), total([1, 2, 3], 1, 3), total([3, 4], 0, PHP_INT_MAX), "\n";

function backwards(array $list, int $end) {
    for ($i = 1; $i < $end; $i--) {
        $list[$i] = $i;
        if ($i < -1) return $list;
    }
}
echo json_encode(backwards([5, 6], 2)), "\n";

function dot(array $rows) {
    $sum = 0.0;
    for ($i = 0; $i < count($rows); $i++) $sum += $rows[$i] * 0.5 + $i / 2;
    return $sum / ($rows[0] * NAN ?: 1);
}
var_dump(@dot([1.5, 2, 2.5]));

function scale(array $numbers) {
    for ($i = 0; $i < 3; $i++) $numbers[$i] = $numbers[$i] * 0.5 + $numbers[$i] * PHP_INT_MAX;
    return $numbers;
}
echo json_encode(scale([1.5, 2, 1])), "\n";
--EXPECTF--
6
Warning: Undefined array key -1 in %s on line 5

Warning: Undefined array key -1 in %s on line 6
3
Warning: Undefined array key 3 in %s on line 5

Warning: Undefined array key 3 in %s on line 6
57
{"0":0,"1":1,"-1":-1,"-2":-2}
float(NAN)
[1.3835058055282164e+19,1.8446744073709552e+19,9.223372036854776e+18]
