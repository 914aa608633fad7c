--TEST--
Tables that are made from others keep references, cursors and next indexes
--FILE--
<?php
function show($array) { $array[] = "next"; echo json_encode($array), " at ", key($array), "\n"; }
$shared = 1;
$table = ["a" => 1, 7 => 2, "gone" => 3, "b" => &$shared, -3 => 5, "c" => [6]];
$lone = &$table["a"];
unset($lone, $table["gone"]);
$moved = $table;
next($moved);
$made = [
    $table + ["a" => 0, "d" => 1, 9 => 2, "e" => 3, "f" => 4],
    $moved + ["d" => 1, "e" => 3, "f" => 4],
    array_merge($table, ["c" => 0, 7 => 1]),
    [...$table, "a" => 0],
    array_diff_key($table, [7 => 0]),
    array_intersect_key($table, [7 => 0, "b" => 0]),
    array_filter($table, is_int(...)),
    array_filter([0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2]),
    array_map(fn ($value) => $value, $table),
];
$shared = "changed";
foreach ($made as $array) show($array);

function variables($first) {
    $second = &$first;
    $third = null;
    if (!$first) $unset = 1;
    echo json_encode(@compact("first", ["second", "third"], "unset", "absent")), "\n";
    echo extract(["" => 1, "9a" => 1, "a\0b" => 1, "a9" => 1, "_" => 1, "é" => 1, "a-" => 1, "first" => 2]), "\n";
    echo json_encode(compact("a9", "second")), "\n";
}
variables(1);

class Point { public $x = 1; protected int $unset; private $z = 3; }
var_dump(array_keys((array) new Point) === ["x", "\0Point\0z"]);
echo strtr("{a}{{b} {", ["{a}" => 1, "{b}" => 2]), strtr("a\xFFb", ["\xFFb" => 3]), strtr("xay", ["a" => 4, "y" => 5]), "\n";
foreach (["", "a", "ab", "abc", "axc", "abcd", "axcd", "abxd", "abcde", "abxde"] as $affix)
    echo (int) str_starts_with("abcde", $affix), (int) str_ends_with("zabcd", $affix), " ";
--EXPECT--
{"a":1,"7":2,"b":"changed","-3":5,"c":[6],"d":1,"9":2,"e":3,"f":4,"10":"next"} at a
{"a":1,"7":2,"b":"changed","-3":5,"c":[6],"d":1,"e":3,"f":4,"8":"next"} at 7
{"a":1,"0":2,"b":"changed","1":5,"c":0,"2":1,"3":"next"} at a
{"a":0,"0":2,"b":"changed","1":5,"c":[6],"2":"next"} at a
{"a":1,"b":"changed","-3":5,"c":[6],"-2":"next"} at a
{"7":2,"b":"changed","8":"next"} at 7
{"a":1,"7":2,"b":"changed","-3":5,"8":"next"} at a
{"1":1,"13":2,"14":"next"} at 1
{"a":1,"7":2,"b":1,"-3":5,"c":[6],"8":"next"} at a
{"first":1,"second":1,"third":null}
4
{"a9":1,"second":2}
bool(true)
1{2 {a3x45
11 10 10 10 00 11 00 00 10 00 
