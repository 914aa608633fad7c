--TEST--
SplObjectStorage::getHash() sees the id that an object which is never made would have
--FILE--
<?php
class P { public $x = 1; }
function mk($s) { echo $s->getHash(new stdClass), "\n"; }
function f($s, $n) { $p = new P; $p->x = $n; mk($s); return $p->x; }
$s = new SplObjectStorage; for ($i = 0; $i < 3; $i++) f($s, $i);
--EXPECT--
00000000000000030000000000000000
00000000000000030000000000000000
00000000000000030000000000000000
