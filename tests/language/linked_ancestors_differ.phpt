--TEST--
A class is right when its ancestors are not the ones that the program declares
--FILE--
<?php
function declare_expected() {
    class Base { protected $a = 1; function who() { return 'expected'; } }
    interface Shape { const SIDES = 0; }
    trait Greets { function greet() { return 'expected'; } }
}
class Other { public $x = 7; protected $a = 2; private function hidden() {} function who() { return "other $this->x"; } }
interface Square { const SIDES = 4; }
trait Shouts { public $volume = 11; function greet() { return "HELLO $this->volume"; } }
class_alias('Other', 'Base');
class_alias('Square', 'Shape');
class_alias('Shouts', 'Greets');

class Child extends Base implements Shape {
    use Greets;
    public $own = 'own';
    function hidden() { return [$this->a, $this->own, parent::who(), self::SIDES, $this->greet()]; }
}
class Grandchild extends Child { public $last = 3; }
for ($i = 0; $i < 3; $i++) echo json_encode((new Grandchild)->hidden()), "\n";
var_dump(new Grandchild, new Child instanceof Base, new Child instanceof Square, get_parent_class('Child'));

class Leaf { function name() { return 'leaf'; } function show() { return $this->name(); } }
class_alias('Leaf', 'Twig');
class Bud extends Twig { function name() { return 'bud'; } }
if ($argc) { class Twice { function name() { return 'twice'; } function show() { return $this->name(); } } }
else { class Twice {} }
class Thrice extends Twice { function name() { return 'thrice'; } }
for ($i = 0; $i < 3; $i++) echo (new Bud)->show(), ' ', (new Thrice)->show(), "\n";
--EXPECT--
[2,"own","other 7",4,"HELLO 11"]
[2,"own","other 7",4,"HELLO 11"]
[2,"own","other 7",4,"HELLO 11"]
object(Grandchild)#1 (5) {
  ["x"]=>
  int(7)
  ["a":protected]=>
  int(2)
  ["own"]=>
  string(3) "own"
  ["volume"]=>
  int(11)
  ["last"]=>
  int(3)
}
bool(true)
bool(true)
string(5) "Other"
bud thrice
bud thrice
bud thrice
