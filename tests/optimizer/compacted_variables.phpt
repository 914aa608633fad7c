--TEST--
compact() with literal names sees variables that are unset, bound or named twice
--FILE--
<?php
function record(int $id, $name, bool $forget) {
    $tags = [$id];
    $alias = &$name;
    if ($forget) unset($tags);
    $record = compact('id', 'name', 'tags', 'id');
    $alias = 'changed';
    return $record;
}
function lacking($a) { return compact('a', 'absent'); }
class Holder { function all($a) { return array_keys(compact('a', 'this')); } }

echo json_encode([record(1, 'a', false), record(2, null, true), lacking(1), new Holder()->all(1)]), "\n";
--EXPECTF--

Warning: compact(): Undefined variable $tags in %s on line 6

Warning: compact(): Undefined variable $absent in %s on line 10
[{"id":1,"name":"a","tags":[1]},{"id":2,"name":null},{"a":1},["a","this"]]
