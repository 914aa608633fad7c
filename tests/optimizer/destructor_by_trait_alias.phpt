--TEST--
A trait's method is a destructor under an alias, in a program that has no other
--FILE--
<?php
trait Closes { function close() { echo "closed at ", debug_backtrace()[1]['function'], "\n"; $GLOBALS['g']->n = 5; throw new Exception; } }
class A { use Closes { close as __destruct; } }
class H { public $a, $n = 1; }
function f(H $h) { $x = $h->n; $h->a = null; return $h->n + $x; }
function g(H $h) { $h->a = null; $h->n = 9; return 1; }
$g = new H; 
foreach (['f', 'g'] as $k) { $g->a = new A; try { echo $k == 'f' ? f($g) : g($g), "\n"; } catch (Exception $e) { echo "caught $g->n\n"; } }
--EXPECT--
closed at f
caught 5
closed at g
caught 5
