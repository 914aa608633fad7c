--TEST--
With FETCH_CLASSTYPE, the class comes before the key of a group
--FILE--
<?php
class A { public $value; }
class B { public $value; }
$db = new PDO('sqlite::memory:');
foreach ([PDO::FETCH_GROUP, PDO::FETCH_UNIQUE] as $grouping) {
    $rows = $db->query("SELECT 'A', 'first', 1 AS value UNION ALL SELECT 'B', 'second', 2");
    echo serialize($rows->fetchAll(PDO::FETCH_CLASS | PDO::FETCH_CLASSTYPE | $grouping)), "\n";
}
--EXPECT--
a:2:{s:5:"first";a:1:{i:0;O:1:"A":1:{s:5:"value";i:1;}}s:6:"second";a:1:{i:0;O:1:"B":1:{s:5:"value";i:2;}}}
a:2:{s:5:"first";O:1:"A":1:{s:5:"value";i:1;}s:6:"second";O:1:"B":1:{s:5:"value";i:2;}}
