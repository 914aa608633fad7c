--TEST--
Old objects that become garbage are found by the next collection
--FILE--
<?php
class Node { public $next; function __construct(public $name = '') {} }
class Loud extends Node { function __destruct() { echo "$this->name goes\n"; } }
for ($i = 0; $i < 30000; $i++) $live[] = new Node;
$byObject = new Loud('object');
$byObject->next = $byObject;
$byArray = [[new Loud('array')]];
$byArray[0][0]->next = $byArray;
$byReference = [new Loud('reference')];
$byReference[1] = &$byReference;
$key = new Loud('key');
$map = new WeakMap;
$map[$key] = [$key];
$plain = new Loud('plain');
$number = 1;
$lone = [&$number];
unset($number);
gc_collect_cycles();

$plain = null;
$copy = $lone;
$copy[0]++;
echo $lone[0], "\n";
foreach (['byObject', 'byArray', 'byReference', 'key'] as $name) {
    echo "nothing yet: ", gc_collect_cycles(), "\n";
    unset($$name);
    gc_collect_cycles();
    echo "after $name\n";
}
$live[7]->next = new Loud('young');
$live[7]->next->next = $live[7];
gc_collect_cycles();
$live[7] = null;
gc_collect_cycles();
echo count($live), " end\n";
--EXPECT--
plain goes
1
nothing yet: 0
object goes
after byObject
nothing yet: 0
array goes
after byArray
nothing yet: 0
reference goes
after byReference
nothing yet: 0
key goes
after key
young goes
30000 end
