--TEST--
PDO's fetch modes, conversions and bound columns
--FILE--
<?php
function show(callable $action) {
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $e) {
        echo get_class($e), " ", json_encode($e->getCode()), ": ", $e->getMessage(), "\n";
    }
}
set_error_handler(function ($level, $message) { echo "[$level] $message\n"; });
class Item {
    public $kind;
    private $n;
    function __construct(...$arguments) { echo json_encode([$arguments, $this->n]); }
}
class Bare { public $n; }
$db = new PDO('sqlite::memory:');
$rows = fn() => $db->query("select 'Item' kind, 1 n union all select 'Bare', 2 union all select 'Item', 3");
foreach (['ASSOC', 'NUM', 'BOTH', 'OBJ', 'NAMED', 'COLUMN', 'KEY_PAIR', 'LAZY', 'INTO', 'FUNC', 'CLASS'] as $name) {
    $mode = constant("PDO::FETCH_$name");
    echo "$name\n";
    show(fn() => $rows()->fetch($mode));
    foreach ([0, PDO::FETCH_GROUP, PDO::FETCH_UNIQUE] as $flag) show(fn() => $rows()->fetchAll($mode | $flag));
}
foreach ([[-1], [PDO::FETCH_NUM | PDO::FETCH_PROPS_LATE], [PDO::FETCH_NUM, 1], [PDO::FETCH_COLUMN, 1], [PDO::FETCH_COLUMN, 2],
          [PDO::FETCH_COLUMN, 'n'], [PDO::FETCH_COLUMN | PDO::FETCH_GROUP, 1], [PDO::FETCH_CLASS, 'Item', [7]],
          [PDO::FETCH_CLASS | PDO::FETCH_PROPS_LATE, 'Item'], [PDO::FETCH_CLASS | PDO::FETCH_CLASSTYPE],
          [PDO::FETCH_CLASS, 'Absent'], [PDO::FETCH_CLASS, 'Bare', [1]], [PDO::FETCH_FUNC, 'str_repeat']] as $arguments) {
    show(fn() => $rows()->fetchAll(...$arguments));
    show(function () use ($rows, $arguments) {
        $statement = $rows();
        $statement->setFetchMode(...$arguments);
        return iterator_to_array($statement);
    });
}
show(fn() => $db->query('select 5 n', PDO::FETCH_INTO, new Bare)->fetch());
show(fn() => $rows()->fetchObject('Item', ['named' => 1]));
show(fn() => get_class($db->query('select null, 1 n')->fetchAll(PDO::FETCH_CLASS | PDO::FETCH_CLASSTYPE, 'Bare')[0]));
foreach ([PDO::FETCH_BOTH, PDO::FETCH_NAMED] as $mode) show(fn() => $db->query('select 5 a, 6 a, 7 "0", 8 b')->fetch($mode));

$row = $rows()->fetch(PDO::FETCH_LAZY);
print_r($row);
show(fn() => [$row->kind, $row[1], isset($row->n), isset($row[2])]);
show(fn() => $row->n = 2);
show(fn() => new PDORow);

$statement = $db->query("select '12' a, 1 b, 'bytes' c, 2.5 d");
$statement->bindColumn(1, $a, PDO::PARAM_INT);
$statement->bindColumn('b', $b, PDO::PARAM_BOOL);
$statement->bindColumn(3, $c, PDO::PARAM_LOB);
$statement->bindColumn('d', $d);
show(fn() => $statement->bindColumn('e', $e));
$statement->fetch(PDO::FETCH_BOUND);
var_dump($a, $b, stream_get_contents($c), $d);

foreach ([[PDO::ATTR_CASE, PDO::CASE_UPPER], [PDO::ATTR_STRINGIFY_FETCHES, true], [PDO::ATTR_ORACLE_NULLS, PDO::NULL_EMPTY_STRING],
          [PDO::ATTR_ORACLE_NULLS, PDO::NULL_TO_STRING], [PDO::ATTR_DEFAULT_FETCH_MODE, PDO::FETCH_OBJ]] as $setting) {
    $db->setAttribute(...$setting);
    show(fn() => $db->query("select 1.5 a, '' b, null c")->fetch());
}
--EXPECT--
ASSOC
{"kind":"Item","n":1}
[{"kind":"Item","n":1},{"kind":"Bare","n":2},{"kind":"Item","n":3}]
{"Item":[{"n":1},{"n":3}],"Bare":[{"n":2}]}
{"Item":{"n":3},"Bare":{"n":2}}
NUM
["Item",1]
[["Item",1],["Bare",2],["Item",3]]
{"Item":[[1],[3]],"Bare":[[2]]}
{"Item":[3],"Bare":[2]}
BOTH
{"kind":"Item","0":"Item","n":1,"1":1}
[{"kind":"Item","0":"Item","n":1,"1":1},{"kind":"Bare","0":"Bare","n":2,"1":2},{"kind":"Item","0":"Item","n":3,"1":3}]
{"Item":[{"n":1,"1":1},{"n":3,"1":3}],"Bare":[{"n":2,"1":2}]}
{"Item":{"n":3,"1":3},"Bare":{"n":2,"1":2}}
OBJ
{"kind":"Item","n":1}
[{"kind":"Item","n":1},{"kind":"Bare","n":2},{"kind":"Item","n":3}]
{"Item":[{"n":1},{"n":3}],"Bare":[{"n":2}]}
{"Item":{"n":3},"Bare":{"n":2}}
NAMED
{"kind":"Item","n":1}
[{"kind":"Item","n":1},{"kind":"Bare","n":2},{"kind":"Item","n":3}]
{"Item":[{"n":1},{"n":3}],"Bare":[{"n":2}]}
{"Item":{"n":3},"Bare":{"n":2}}
COLUMN
"Item"
["Item","Bare","Item"]
{"Item":[1,3],"Bare":[2]}
{"Item":3,"Bare":2}
KEY_PAIR
{"Item":1}
{"Item":3,"Bare":2}
{"Item":3,"Bare":2}
{"Item":3,"Bare":2}
LAZY
{}
ValueError 0: PDOStatement::fetchAll(): Argument #1 ($mode) PDO::FETCH_LAZY cannot be used with PDOStatement::fetchAll()
ValueError 0: PDOStatement::fetchAll(): Argument #1 ($mode) PDO::FETCH_LAZY cannot be used with PDOStatement::fetchAll()
ValueError 0: PDOStatement::fetchAll(): Argument #1 ($mode) PDO::FETCH_LAZY cannot be used with PDOStatement::fetchAll()
INTO
PDOException "HY000": SQLSTATE[HY000]: General error: No fetch-into object specified.
ValueError 0: PDOStatement::fetchAll(): Argument #1 ($mode) PDO::FETCH_INTO cannot be used with PDOStatement::fetchAll()
ValueError 0: PDOStatement::fetchAll(): Argument #1 ($mode) PDO::FETCH_INTO cannot be used with PDOStatement::fetchAll()
ValueError 0: PDOStatement::fetchAll(): Argument #1 ($mode) PDO::FETCH_INTO cannot be used with PDOStatement::fetchAll()
FUNC
ValueError 0: PDOStatement::fetch(): Argument #1 ($mode) PDO::FETCH_FUNC can only be used with PDOStatement::fetchAll()
ArgumentCountError 0: PDOStatement::fetchAll() expects exactly 2 argument for PDO::FETCH_FUNC, 1 given
ArgumentCountError 0: PDOStatement::fetchAll() expects exactly 2 argument for PDO::FETCH_FUNC, 1 given
ArgumentCountError 0: PDOStatement::fetchAll() expects exactly 2 argument for PDO::FETCH_FUNC, 1 given
CLASS
PDOException "HY000": SQLSTATE[HY000]: General error: No fetch class specified
[{"kind":"Item","n":1},{"kind":"Bare","n":2},{"kind":"Item","n":3}]
{"Item":[{"n":1},{"n":3}],"Bare":[{"n":2}]}
{"Item":{"n":3},"Bare":{"n":2}}
ValueError 0: PDOStatement::fetchAll(): Argument #1 ($mode) must be a bitmask of PDO::FETCH_* constants
ValueError 0: PDOStatement::setFetchMode(): Argument #1 ($mode) must be a bitmask of PDO::FETCH_* constants
ValueError 0: PDOStatement::fetchAll(): Argument #1 ($mode) cannot use PDO::FETCH_CLASSTYPE, PDO::FETCH_PROPS_LATE, or PDO::FETCH_SERIALIZE fetch flags with a fetch mode other than PDO::FETCH_CLASS
ValueError 0: PDOStatement::setFetchMode(): Argument #1 ($mode) cannot use PDO::FETCH_CLASSTYPE, PDO::FETCH_PROPS_LATE, or PDO::FETCH_SERIALIZE fetch flags with a fetch mode other than PDO::FETCH_CLASS
ArgumentCountError 0: PDOStatement::fetchAll() expects exactly 1 argument for the fetch mode provided, 2 given
ArgumentCountError 0: PDOStatement::setFetchMode() expects exactly 1 arguments for the fetch mode provided, 2 given
[1,2,3]
[1,2,3]
ValueError 0: Invalid column index
ValueError 0: Invalid column index
TypeError 0: PDOStatement::fetchAll(): Argument #2 must be of type int, string given
TypeError 0: PDOStatement::setFetchMode(): Argument #2 must be of type int, string given
{"1":["Item"],"2":["Bare"],"3":["Item"]}
["Item","Bare","Item"]
[[7],1][[7],2][[7],3][{"kind":"Item"},{"kind":"Bare"},{"kind":"Item"}]
[[7],1][[7],2][[7],3][{"kind":"Item"},{"kind":"Bare"},{"kind":"Item"}]
[[],null][[],null][[],null][{"kind":"Item"},{"kind":"Bare"},{"kind":"Item"}]
[[],null][[],null][[],null][{"kind":"Item"},{"kind":"Bare"},{"kind":"Item"}]
[[],1][[],3][{"kind":null},{"n":2},{"kind":null}]
[[],1][[],3][{"kind":null},{"n":2},{"kind":null}]
TypeError 0: PDOStatement::fetchAll(): Argument #2 must be a valid class
TypeError 0: PDOStatement::setFetchMode(): Argument #2 must be a valid class
ValueError 0: PDOStatement::fetchAll(): Argument #3 must be empty when class provided in argument #2 ($class) does not have a constructor
ValueError 0: PDOStatement::setFetchMode(): Argument #3 must be empty when class provided in argument #2 ($class) does not have a constructor
["Item","BareBare","ItemItemItem"]
ValueError 0: PDOStatement::setFetchMode(): Argument #1 ($mode) PDO::FETCH_FUNC can only be used with PDOStatement::fetchAll()
{"n":5}
[{"named":1},1]{"kind":"Item"}
"Bare"
{"a":6,"0":7,"1":6,"2":7,"b":8,"3":8}
{"a":[5,6],"0":7,"b":8}
PDORow Object
(
    [queryString] => select 'Item' kind, 1 n union all select 'Bare', 2 union all select 'Item', 3
    [kind] => Item
    [n] => 1
)
["Item",1,true,false]
Error 0: Cannot write to PDORow property
PDOException 0: You may not create a PDORow manually
PDOException "HY000": SQLSTATE[HY000]: General error: Did not find column name 'e' in the defined columns; it will not be bound
int(12)
bool(true)
string(5) "bytes"
string(3) "2.5"
{"A":1.5,"0":1.5,"B":"","1":"","C":null,"2":null}
{"A":"1.5","0":"1.5","B":"","1":"","C":null,"2":null}
{"A":"1.5","0":"1.5","B":null,"1":null,"C":null,"2":null}
{"A":"1.5","0":"1.5","B":"","1":"","C":"","2":""}
{"A":"1.5","B":"","C":""}
