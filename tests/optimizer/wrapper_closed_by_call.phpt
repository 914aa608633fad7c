--TEST--
Freeing a stream runs its wrapper's __call()
--FILE--
<?php
class W { public $context; function __call($n, $a) { if ($n == 'stream_close') { $GLOBALS['g']->n = 5; echo debug_backtrace()[1]['function'] ?? '', "\n"; } return true; } }
class H { public $a, $n = 1; }
stream_wrapper_register('wrap', 'W');
function f(H $h) { $x = $h->n; $h->a = null; return $h->n + $x; }
$g = new H; for ($i = 0; $i < 2; $i++) { $g->n = 1; $g->a = fopen('wrap://x', 'r'); echo f($g), "\n"; }
--EXPECT--
f
6
f
6
