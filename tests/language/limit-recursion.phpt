--TEST--
Recursion goes deep, and without end it exhausts the memory limit
--INI--
memory_limit=32M
--FILE--
<?php
function depth(int $levels): int { return $levels ? 1 + depth($levels - 1) : 0; }
var_dump(depth(100000));

$list = null;
for ($i = 0; $i < 20000; $i++) $list = (object) ['next' => $list];
$list = null;
echo "freed\n";

function endless(int $level) { return endless($level + 1) + 1; }
endless(0);
--EXPECTF--
int(100000)
freed

Fatal error: Allowed memory size of 33554432 bytes exhausted (tried to allocate %d bytes) in %s on line %d
