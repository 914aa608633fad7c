--TEST--
A trait's updates of a property follow the class of each object
--FILE--
<?php
trait Logs {
    function log($entry) { $this->entries[] = $entry; return $this->count += 1; }
}
class Plain { use Logs; public $entries = [], $count = 0; }
class Typed { use Logs; private $before = 1; public int $count = PHP_INT_MAX - 1; protected array $entries = []; }
class Fixed { use Logs; public $count = 0; function __construct(public readonly array $entries = []) {} }
#[AllowDynamicProperties] class Loose { use Logs; }

$shared = new Plain;
$bound = &$shared->count;
foreach ([new Plain, $shared, new Typed, new Fixed, new Loose] as $object) {
    for ($round = 0; $round < 2; $round++) {
        try { echo $object->log($round), ' '; } catch (Error $e) { echo $e->getMessage(), ' '; }
    }
    echo json_encode($object), "\n";
}
echo $bound, "\n";
--EXPECTF--
1 2 {"entries":[0,1],"count":2}
1 2 {"entries":[0,1],"count":2}
9223372036854775807 Cannot assign float to property Typed::$count of type int {"count":9223372036854775807}
Cannot indirectly modify readonly property Fixed::$entries Cannot indirectly modify readonly property Fixed::$entries {"count":0,"entries":[]}

Warning: Undefined property: Loose::$count in %s on line 3
1 2 {"entries":[0,1],"count":2}
2
