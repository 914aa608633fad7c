--TEST--
What a builtin returns inside a loop by reference shares later writes only where it does in PHP
--FILE--
<?php
$makers = [
    'union' => fn($list) => $list + [7],
    'replace' => fn($list) => array_replace($list, []),
    'replace alone' => fn($list) => array_replace($list),
    'diff' => fn($list) => array_diff($list),
    'intersect' => fn($list) => array_intersect($list),
    'merge alone' => fn($list) => array_merge($list),
    'merge first' => fn($list) => array_merge($list, []),
    'merge second' => fn($list) => array_merge([], $list),
    'merge of three' => fn($list) => array_merge([], $list, []),
    'map' => fn($list) => array_map(null, $list),
    'pad' => fn($list) => array_pad($list, 1, 0),
    'slice' => fn($list) => array_slice($list, 0),
    'spread' => fn($list) => [...$list],
    'variadic' => fn($list) => (fn(...$all) => $all)(...$list),
    'filter' => fn($list) => array_filter($list),
    'iterator' => fn($list) => iterator_to_array($list),
    'sort' => function ($list) { sort($list); return $list; },
    'ksort' => function ($list) { ksort($list); return $list; },
    'reset' => function ($list) { reset($list); return $list; },
];
foreach ($makers as $name => $make) {
    $list = range(1, 3);
    $copy = null;
    foreach ($list as &$element) { $copy ??= $make($list); $element *= 10; }
    unset($element);
    echo $name, ' ', json_encode($copy), "\n";
}
--EXPECT--
union [10,2,3]
replace [10,2,3]
replace alone [10,2,3]
diff [10,20,30]
intersect [10,2,3]
merge alone [10,2,3]
merge first [10,20,30]
merge second [10,20,30]
merge of three [10,2,3]
map [10,20,30]
pad [10,20,30]
slice [10,2,3]
spread [10,2,3]
variadic [1,2,3]
filter [10,2,3]
iterator [10,20,30]
sort [10,2,3]
ksort [10,2,3]
reset [10,2,3]
