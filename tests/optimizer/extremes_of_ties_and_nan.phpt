--TEST--
min() and max() settle ties and NaN by how they are called
--FILE--
<?php
function direct($a, $b) { return [max($a, $b), min($a, $b)]; }
function show($values) { echo implode(' ', array_map(fn($value) => var_export($value, true), $values)), ' | '; }
foreach ([[1, 1.0], [1, NAN], [NAN, 1], [2 ** 53 + 1, NAN], [NAN, 2 ** 53 + 1], ['1', 1], [2, 1.5]] as [$a, $b]) {
    show(direct($a, $b));
    show(array_map(fn($name) => $name($a, $b), ['max', 'min']));
    show([max($a, $b, $b), min($a, $b, $b)]);
    echo "\n";
}
--EXPECT--
1 1.0 | 1 1 | 1 1 | 
NAN NAN | 1 1 | 1 1 | 
1 1 | NAN NAN | NAN NAN | 
9007199254740993 NAN | NAN 9007199254740993 | NAN 9007199254740993 | 
NAN 9007199254740993 | 9007199254740993 NAN | 9007199254740993 NAN | 
'1' 1 | '1' '1' | '1' '1' | 
2 1.5 | 2 1.5 | 2 1.5 | 
