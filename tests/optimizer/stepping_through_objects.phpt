--TEST--
A loop over objects frees the one before when it must, and sees aliased, bound and unset properties
--FILE--
<?php
final class Weight {
    function __construct(public string $name, public float $mass) {}
    function __destruct() { echo "~$this->name "; }
}
function gather(Weight $total, array &$all, int $count, int $dropped, $first) {
    $item = $first === true ? new Weight('first', 0.0) : $first;
    for ($i = 0; $i < $count; $i++) {
        $item = $all[$i];
        $total->mass += $item->mass;
        if ($i == $dropped) $all[$i] = $total;
        echo $i, ' ';
    }
    return $total->mass;
}
function weights() { return [new Weight('a', 0.5), new Weight('b', 1.5), new Weight('c', 2.5), new Weight('d', 4.0)]; }
foreach ([[-1, null], [0, 7], [2, str_repeat('x', 3)], [-1, true]] as [$dropped, $first]) {
    $all = weights();
    echo gather(new Weight('total', 0.25), $all, 4, $dropped, $first), "\n";
    $all = null;
    echo "\n";
}
$all = weights();
$alias = &$all[2]->mass;
echo gather($all[1], $all, 4, -1, null), ' ', $alias, "\n";
unset($all[3]->mass);
try { gather($all[0], $all, 4, -1, null); } catch (Error $error) { echo $error->getMessage(), "\n"; }

function scaled(int $n, float $scale) { return ($n / 3 + 1) * $scale; }
function grown(int $n, float $scale) { $x = $n % 2 ? $n + 1 : $n * 0.5; return [$x, $x * $scale]; }
foreach ([6, 7, PHP_INT_MAX, PHP_INT_MAX - 1] as $n) echo scaled($n, 0.5), ' ', json_encode(grown($n, 0.5)), "\n";
--EXPECT--
0 1 2 3 ~total 8.75
~a ~b ~c ~d 
0 ~a 1 2 3 8.75
~total ~b ~c ~d 
0 1 2 ~c 3 8.75
~a ~b ~total ~d 
~first 0 1 2 3 ~total 8.75
~a ~b ~c ~d 
0 1 2 3 10.5 2.5
0 1 2 Typed property Weight::$mass must not be accessed before initialization
1.5 [3,1.5]
1.6666666666667 [8,4]
1.5372286728091E+18 [9.223372036854776e+18,4.611686018427388e+18]
1.5372286728091E+18 [4.611686018427388e+18,2.305843009213694e+18]
~a ~b ~c ~d 