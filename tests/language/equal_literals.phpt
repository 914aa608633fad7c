--TEST--
Equal literals behave as separate ones
--FILE--
<?php
function one() { return [[NAN], 1]; }
function other() { return [[NAN], 1]; }
var_dump(one() === other(), one() == other());

$first = ['a' => [1, 2]];
$second = ['a' => [1, 2]];
$first['a'][] = 3;
next($second['a']);
echo json_encode([$first, $second, current(['a' => [1, 2]]['a'])]), "\n";

function takes(&$x = null, ...$rest) { $x = 'changed'; }
for ($round = 0; $round < 2; $round++) {
    try {
        takes(...[], x: 1000);
    } catch (Error $error) {
        echo $error->getMessage(), ' ', 1000, "\n";
    }
}
--EXPECT--
bool(false)
bool(false)
[{"a":[1,2,3]},{"a":[1,2]},1]
takes(): Argument #1 ($x) could not be passed by reference 1000
takes(): Argument #1 ($x) could not be passed by reference 1000
