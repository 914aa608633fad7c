--TEST--
Linking loads and reports when the class is declared
--FILE--
<?php
set_error_handler(function ($level, $message, $file, $line) { echo "$line: ", substr($message, 0, 60), "\n"; });
spl_autoload_register(function ($name) {
    echo "load $name\n";
    if ($name == 'Animal') { class Animal {} }
    if ($name == 'Cat') { class Cat extends Animal {} }
    if ($name == 'Shelter') { abstract class Shelter { abstract function adopt(): Animal; } }
});
echo "before\n";
if ($argc) { class Cattery extends Shelter { function adopt(): Cat { return new Cat; } } }
echo "between\n";
class Bag implements Countable, Serializable {
    function count() { return 2; }
    function serialize() { return ''; }
    function unserialize($data) {}
}
echo count(new Bag), ' ', get_class((new Cattery)->adopt()), "\n";

trait Counts {
    public static $total = 0;
    const STEP = 2;
    function next() { static $calls = 0; return [++$calls, static::$total += self::STEP, __CLASS__]; }
}
class First { use Counts { next as protected again; } function both() { return [$this->next(), $this->again()]; } }
class Second { use Counts; }
class Failure extends RuntimeException { protected $message = 'preset'; const CODES = [1, 2]; }
enum Level: int implements JsonSerializable { case Low = 1; function jsonSerialize(): mixed { return $this->name; } }
echo json_encode([(new First)->both(), (new Second)->next(), (new Failure)->getMessage(), Failure::CODES, Level::from(1)]), "\n";
echo (new ReflectionMethod('Bag', 'count'))->getPrototype()->class, "\n";
--EXPECT--
before
load Shelter
load Cat
load Animal
between
13: Return type of Bag::count() should either be compatible with
12: Bag implements the Serializable interface, which is deprecat
2 Cat
[[[1,2,"First"],[1,4,"First"]],[1,2,"Second"],"preset",[1,2],"Low"]
Countable
