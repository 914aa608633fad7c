--TEST--
Statements, expressions and inheritance work 1,000 deep
--FILE--
<?php
$depth = 1000;
eval(str_repeat('foreach ([1] as $v) try {', $depth) . 'echo "statements\n";' . str_repeat('} finally {}', $depth));
echo eval('return ' . str_repeat('abs(', $depth) . '-1' . str_repeat(')', $depth) . ';'), "\n";
echo eval('return count([' . str_repeat('[$depth, ', $depth) . str_repeat(']', $depth) . '], COUNT_RECURSIVE);'), "\n";
echo eval('return max(' . implode(', ', range(1, 5 * $depth)) . ');'), "\n";

class Level0 { function root() { return static::class; } }
for ($i = 1; $i < $depth; $i++) eval("class Level$i extends Level" . ($i - 1) . ' {}');
echo new ('Level' . ($depth - 1))()->root(), "\n";
--EXPECT--
statements
1
2000
5000
Level999
