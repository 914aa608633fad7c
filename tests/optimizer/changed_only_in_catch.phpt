--TEST--
A variable that only a handler changes is right when the loop goes on
--FILE--
<?php
function check(int $n) { if ($n % 3 == 0) throw new Exception; return $n; }
function tally(int $count) {
    $sum = $failures = 0;
    $last = null;
    for ($i = 0; $i < $count; $i++) {
        try {
            $sum += check($i) + $failures;
        } catch (Exception) {
            $failures++;
            $last = "at $i";
        }
    }
    return "$sum $failures $last";
}
echo tally(100), "\n";
--EXPECT--
4389 34 at 99
