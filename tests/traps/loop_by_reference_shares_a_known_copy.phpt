--TEST--
A loop by reference does not separate a copy in which it already has a place
--FILE--
<?php
function walk(bool $copiesFirst) {
    $list = [1, 2, 3];
    $kept = [];
    foreach ($list as $key => &$element) {
        if ($copiesFirst && $key == 0) {
            $held = $list;
            $list[] = 4;
            unset($held);
        }
        $kept[0] = 'written through the copy';
        $element *= 10;
        if ($key == 0) $kept = $list;
    }
    echo json_encode([$list, $kept]), "\n";
}
walk(false);
walk(true);
--EXPECT--
[[10,20,30],["written through the copy",20,3]]
[[10,20,30,40],["written through the copy",20,3,4]]
