--TEST--
A loop by reference goes on over an object that replaces its array
--FILE--
<?php
class Pair { public $one = 1; private $hidden = 0; public $two = 2; }
function replace($object) {
    $list = [7, 8, 9];
    foreach ($list as $key => &$item) {
        echo "$key=$item\n";
        if ($key === 0) $list = $object; else $item *= 10;
    }
    echo json_encode($list), "\n";
}
replace(new Pair);
replace((object) ['a' => 1, 'b' => 2]);
--EXPECT--
0=7
one=1
two=2
{"one":10,"two":20}
0=7
a=1
b=2
{"a":10,"b":20}
