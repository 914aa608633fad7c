--TEST--
Loops of few rounds are right when they are unrolled, and when they turn out to go on
--FILE--
<?php
const SIDE = 3, STEPS = [[0, 1], [1, 0], [-1, 2]];

function neighbours(array $grid, int $y, int $x) {
    $sum = 0;
    for ($dy = -1; $dy <= 1; $dy++)
        for ($dx = -1; $dx <= 1; $dx++) {
            if (!$dy && !$dx) continue;
            $sum += $grid[$y + $dy][$x + $dx] ?? 0;
        }
    return "$sum $dy $dx";
}

function first_step(array $grid) {
    foreach (STEPS as $index => [$dy, $dx])
        if ($grid[1 + $dy][$dx] > 4) break;
    return "$index $dy $dx";
}

function of_values($a, $b) {
    foreach ([$a, $b, 'c'] as $key => $value) echo $key, '=', $value, ' ';
    $list = [1, 2];
    foreach ($list as $value) $list[] = $value * $a;
    return implode(',', $list);
}

function downwards($start) {
    for ($i = SIDE; $i > 0; $i -= 2) $start *= $i;
    return $start;
}

function changed_from_outside() {
    for ($i = 0; $i < 2; $i++) extract(['i' => $i - 0.25]);
    return $i;
}

foreach ([[[1, 2, 3], [4, 5, 6], [7, 8, 9]], [[1.5, 2, 0], [4, 1, '6'], [PHP_INT_MAX, 1]]] as $grid)
    echo neighbours($grid, 1, 1), ' | ', neighbours($grid, 0, 2), ' | ', first_step($grid), "\n";
echo of_values(2, 'b'), "\n", of_values(0.5, null), "\n";
var_dump(downwards(2), downwards(PHP_INT_MAX), changed_from_outside());
--EXPECT--
40 2 2 | 13 2 2 | 0 0 1
9.2233720368548E+18 2 2 | 9 2 2 | 1 1 0
0=2 1=b 2=c 1,2,2,4
0=0.5 1= 2=c 1,2,0.5,1
int(6)
float(2.7670116110564327E+19)
float(2.25)
