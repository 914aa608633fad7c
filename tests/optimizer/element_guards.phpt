--TEST--
Elements that are missing, moved, shared or references
--FILE--
<?php
set_error_handler(function ($level, $message, $file, $line) { echo "$line: $message\n"; });
function total(array $list, int $count) { for ($i = $sum = 0; $i < $count; $i++) $sum += $list[$i]; return $sum; }
function name(array $row) { return $row['name']; }
function rename_to(array $row, string $name) { $row['name'] = $name; return $row; }
function doubled(array $list) { for ($i = 0; $i < 3; $i++) $list[$i] *= 2; return $list; }
function letters(string $text, int $from) { for ($out = '', $i = $from; $i < $from + 3; $i++) $out .= $text[$i]; return $out; }
function grouped(array $words) { foreach ($words as $word) $groups[strlen($word)][] = $word; return $groups ?? null; }
function appended(array $list) { $list[] = 1; $list[] = $list; return $list; }

$holed = [1, 2, 3, 4];
unset($holed[1]);
echo total([1, 2, 3], 3), ' ', total([2 => 1, 1 => 2, 0 => 3], 3), ' ', total($holed, 4), ' ', total([1], 2), "\n";
$moved = ['name' => 'first', 'id' => 1];
unset($moved['name']);
$moved['name'] = 'again';
foreach ([['name' => 'a'], ['id' => 1, 'name' => 'b'], ['id' => 1, 'size' => 2], ['x', 'y'], $moved] as $row)
    echo json_encode([name($row), rename_to($row, 'new'), $row]), "\n";
$shared = 5;
$list = [1, &$shared, 3];
echo json_encode([doubled($list), $list, $shared, doubled([1, 2])]), "\n";
echo letters('abcd', 0), ' ', letters('abcd', -3), ' ', letters('abcd', 2), "\n";
echo json_encode([grouped(['a', 'bb', 'c']), grouped([]), appended([]), appended([-5 => 0])]), "\n";
try { appended([PHP_INT_MAX => 0]); } catch (Error $error) { echo $error->getMessage(), "\n"; }
foreach ($holed as $key => $value) echo "$key=$value ";
?>
--EXPECT--
6 6 3: Undefined array key 1
8 3: Undefined array key 1
1
["a",{"name":"new"},{"name":"a"}]
["b",{"id":1,"name":"new"},{"id":1,"name":"b"}]
4: Undefined array key "name"
[null,{"id":1,"size":2,"name":"new"},{"id":1,"size":2}]
4: Undefined array key "name"
[null,{"0":"x","1":"y","name":"new"},["x","y"]]
["again",{"id":1,"name":"new"},{"id":1,"name":"again"}]
6: Undefined array key 2
[[2,10,6],[1,10,3],10,[2,4,0]]
abc bcd 7: Uninitialized string offset 4
cd
[{"1":["a","c"],"2":["bb"]},null,[1,[1]],{"-5":0,"-4":1,"-3":{"-5":0,"-4":1}}]
Cannot add element to the array as the next element is already occupied
0=1 2=3 3=4 