--TEST--
A list that array_fill() made takes any value and key, and can be shared
--FILE--
<?php
function flags(int $n, int $reach) {
    $seen = array_fill(0, $n, false);
    for ($i = 0; $i < $reach; $i += 2) $seen[$i] = true;
    $count = 0;
    for ($i = 0; $i < $n; $i++) if ($seen[$i] && isset($seen[$i + 1]) && empty($seen[$i + 1])) $count++;
    echo $count, json_encode($seen), "\n";
}
flags(6, 6);
flags(3, 9);
flags(0, 3);
try { flags(-1, 0); } catch (ValueError $e) { echo $e->getMessage(), "\n"; }

function sums(int $start, int $first, int $from) {
    $sums = array_fill($start, 4, $first);
    for ($i = $from; $i < 4; $i++) $sums[$i] += $sums[$i - 1];
    return $sums;
}
echo json_encode([sums(0, 1, 1), sums(0, 1 << 61, 1), sums(1, 2, 2), sums(0, 1, 0)]), "\n";

function caught(int $divisor) {
    $halves = array_fill(0, 3, 0.5);
    try {
        for ($i = 0; $i < 3; $i++) $halves[$i] = $halves[$i] * intdiv(6, $divisor - $i);
    } catch (DivisionByZeroError) {
        echo "caught ";
    }
    $halves[] = 'end';
    echo implode(' ', $halves), "\n";
}
caught(5);
caught(1);

function aliased(bool $binds) {
    $other = null;
    if ($binds) $list = &$other;
    $list = array_fill(0, 2, 7);
    for ($i = 0; $i < 2; $i++) $list[$i]++;
    return $other;
}
echo json_encode([aliased(false), aliased(true)]), "\n";

function abandoned() {
    $list = array_fill(0, 500, 1);
    for ($i = 0; $i < 500; $i++) if ($list[$i]++ + $i > 9) throw new Exception("at $i");
}
try { abandoned(); } catch (Exception $e) { echo $e->getMessage(), "\n"; }
--EXPECTF--
3[true,false,true,false,true,false]
1{"0":true,"1":false,"2":true,"4":true,"6":true,"8":true}
0{"0":true,"2":true}
array_fill(): Argument #2 ($count) must be greater than or equal to 0

Warning: Undefined array key -1 in %s on line 16
[[1,2,3,4],[2305843009213693952,4611686018427387904,6917529027641081856,9.223372036854776e+18],{"1":2,"2":4,"3":6,"4":2},[1,2,3,4]]
0.5 0.5 1 end
caught 3 0.5 0.5 end
[null,[8,8]]
at 9
