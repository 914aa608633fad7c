--TEST--
Inlined calls that return what an object holds, call others or recurse, and what makes each exit
--FILE--
<?php
final class Node {
    const LEAF = 1;
    public $label;
    function __construct(public ?Node $left = null, public ?Node $right = null, public $weight = 1) {
        $this->label = str_repeat('n', 3);
    }
    function __destruct() { if ($this->weight === 9) echo "gone "; }
    function label() { return $this->label; }
    function left() { return $this->left; }
    function itself() { return $this; }
    function hasLabel($text) { return $this->label() === $text; }
    function total() { return $this->left ? $this->weight + $this->left->total() + $this->right->total() : self::LEAF; }
}
function tree($depth) { return $depth ? new Node(tree($depth - 1), tree($depth - 1)) : new Node; }
function same($value) { return $value; }
function relabel(Node $node) { $node->label = str_repeat('x', 2); return '!'; }
function getters() {
    for ($i = 0; $i < 3; $i++) {
        $node = new Node(new Node(weight: 9));
        echo $node->label() . relabel($node), ' ', $node->hasLabel('xx') ? 'yes ' : 'no ';
        echo tree(1)->left()->label(), ' ', (new Node(weight: 9))->itself()->weight, ' ';
        $text = "a$i";
        echo same($text) . ($text .= 'b'), ' ';
        $left = $node->left();
        $node = null;
        echo $left->weight, ' ';
        $left = null;
        echo "\n";
    }
}
getters();

function factorial($n) { return $n < 2 ? 1 : $n * factorial($n - 1); }
foreach ([5, 20, 21, 30, 6, 3.5] as $n) var_dump(factorial($n));

function quotient(int $n): int { return $n < -2 ? 0 : intdiv(60, $n) + quotient($n - 2); }
echo quotient(5), "\n";
try { quotient(4); } catch (DivisionByZeroError $e) { echo count($e->getTrace()), ' ', $e->getTrace()[1]['args'][0], "\n"; }

$root = tree(3);
for ($i = 0; $i < 3; $i++) echo $root->total(), ' ';
$root->left->weight = 0.5;
echo $root->total(), ' ';
unset($root->right->weight);
echo $root->total(), "\n";

function depth($n) { return $n ? depth($n - 1) + 1 : 0; }
echo depth(50000), "\n";
--EXPECTF--
nnn! yes nnn gone 9 a0a0b 9 gone 
nnn! yes nnn gone 9 a1a1b 9 gone 
nnn! yes nnn gone 9 a2a2b 9 gone 
int(120)
int(2432902008176640000)
float(5.109094217170944E+19)
float(2.6525285981219103E+32)
int(720)
float(8.75)
32
4 0
15 15 15 14.5 
Warning: Undefined property: Node::$weight in %s on line 13
13.5
50000

Warning: Undefined property: Node::$weight in %s on line 8
