--TEST--
PDO's connections, errors, parameters and statement classes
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
class Mine extends PDO {}
class Lazy extends PDO { function __construct() {} }
class Traced extends PDOStatement { private function __construct($label) { echo "$label: $this->queryString\n"; } }
foreach (['nonsense', 'nonsense:', 'sqlite:/no/such/folder/a.db', 'sqlite:file::memory:?mode=ro', 'uri:data:,sqlite::memory:'] as $dsn)
    show(fn() => get_class(PDO::connect($dsn)));
show(fn() => Mine::connect('sqlite:'));
show(fn() => (new Lazy)->query('select 1'));
show(fn() => in_array('sqlite', PDO::getAvailableDrivers()));

$db = new Mine('sqlite::memory:');
show(fn() => [$db->errorCode(), $db->exec("create table t (a unique, b); insert into t values (1, 'x'), (2, 'y')"), $db->lastInsertId()]);
foreach ([PDO::ERRMODE_SILENT, PDO::ERRMODE_WARNING, PDO::ERRMODE_EXCEPTION] as $mode) {
    $db->setAttribute(PDO::ATTR_ERRMODE, $mode);
    show(fn() => $db->query('insert into t values (1, 1)'));
    show(fn() => $db->errorInfo());
    show(fn() => $db->prepare('select ?')->execute([1, 2]));
    show(fn() => $db->getAttribute(12345));
    show(fn() => $db->quote("nul\0"));
}
foreach ([[PDO::ATTR_ERRMODE, 9], [PDO::ATTR_CASE, 'x'], [PDO::ATTR_STATEMENT_CLASS, ['Mine']], [12345, 1]] as $setting)
    show(fn() => $db->setAttribute(...$setting));

$statement = $db->prepare('select :a, :b, :c, typeof(:d), :d');
$statement->bindParam('a', $a, PDO::PARAM_INT);
$statement->bindValue(':b', 1.5);
$statement->bindValue('c', true, PDO::PARAM_BOOL);
$statement->bindValue('d', fopen('data:,streamed', 'r'), PDO::PARAM_LOB);
foreach (['7 days', null] as $a) show(fn() => [$statement->execute(), $statement->fetch(PDO::FETCH_NUM)]);
$statement->debugDumpParams();
show(fn() => $statement->bindValue(0, 1));
show(fn() => $statement->queryString = '');
show(fn() => $statement->nextRowset());
show(fn() => [$db->quote("it's"), $db->query('select b from t')->getColumnMeta(0), $db->query('update t set b = 1')->rowCount()]);

show(fn() => [$db->beginTransaction(), $db->exec('delete from t'), $db->inTransaction(), $db->rollBack(), $db->exec('delete from t')]);
show(fn() => $db->commit());
$db->setAttribute(PDO::ATTR_STATEMENT_CLASS, [Traced::class, ['made']]);
show(fn() => get_class($db->query('select 1')));

// A persistent connection keeps its tables, but not its transaction or its functions.
$open = fn() => PDO::connect('sqlite::memory:', options: [PDO::ATTR_PERSISTENT => 'kept']);
$db = $open();
$db->exec('create table if not exists t (a); begin; insert into t values (1)');
$db->createFunction('one', fn() => 1);
$db = null;
$db = $open();
show(fn() => [$db->inTransaction(), $db->query('select count(*) from t')->fetchColumn()]);
show(fn() => $db->query('select one()'));
$db->exec('begin; insert into t values (2)');
--EXPECT--
PDOException 0: PDO::connect(): Argument #1 ($dsn) must be a valid data source name
PDOException 0: could not find driver
PDOException 14: SQLSTATE[HY000] [14] unable to open database file
"Pdo\\Sqlite"
[8192] Looking up the DSN from a URI is deprecated due to possible security concerns with DSNs coming from remote URIs
"Pdo\\Sqlite"
PDOException 0: Mine::connect() cannot be used for connecting to the "sqlite" driver, either call Pdo\Sqlite::connect() or PDO::connect() instead
Error 0: Lazy object is uninitialized
true
[null,2,"2"]
false
["23000",19,"UNIQUE constraint failed: t.a"]
false
[2] PDO::getAttribute(): SQLSTATE[IM001]: Driver does not support this function: driver does not support that attribute
false
false
[2] PDO::query(): SQLSTATE[23000]: Integrity constraint violation: 19 UNIQUE constraint failed: t.a
false
["23000",19,"UNIQUE constraint failed: t.a"]
[2] PDOStatement::execute(): SQLSTATE[HY000]: General error: 25 column index out of range
false
[2] PDO::getAttribute(): SQLSTATE[IM001]: Driver does not support this function: driver does not support that attribute
false
[2] PDO::quote(): SQLite PDO::quote does not support null bytes
false
PDOException "23000": SQLSTATE[23000]: Integrity constraint violation: 19 UNIQUE constraint failed: t.a
["23000",19,"UNIQUE constraint failed: t.a"]
PDOException "HY000": SQLSTATE[HY000]: General error: 25 column index out of range
PDOException "IM001": SQLSTATE[IM001]: Driver does not support this function: driver does not support that attribute
PDOException 0: SQLite PDO::quote does not support null bytes
ValueError 0: PDO::setAttribute(): Argument #2 ($value) Error mode must be one of the PDO::ERRMODE_* constants
TypeError 0: Attribute value must be of type int for selected attribute, string given
TypeError 0: PDO::setAttribute(): Argument #2 ($value) PDO::ATTR_STATEMENT_CLASS class must be derived from PDOStatement
false
[true,[7,"1.5",1,"blob","streamed"]]
[true,[null,"1.5",1,"blob","streamed"]]
SQL: [33] select :a, :b, :c, typeof(:d), :d
Params:  4
Key: Name: [2] :a
paramno=0
name=[2] ":a"
is_param=1
param_type=1
Key: Name: [2] :b
paramno=1
name=[2] ":b"
is_param=1
param_type=2
Key: Name: [2] :c
paramno=2
name=[2] ":c"
is_param=1
param_type=5
Key: Name: [2] :d
paramno=3
name=[2] ":d"
is_param=1
param_type=3
ValueError 0: PDOStatement::bindValue(): Argument #1 ($param) must be greater than or equal to 1
Error 0: Property queryString is read only
PDOException "IM001": SQLSTATE[IM001]: Driver does not support this function: driver does not support multiple rowsets
["'it''s'",{"native_type":"string","pdo_type":2,"table":"t","flags":[],"name":"b","len":-1,"precision":0},2]
[true,2,true,true,2]
PDOException 0: There is no active transaction
made: select 1
"Traced"
[false,0]
PDOException "HY000": SQLSTATE[HY000]: General error: 1 no such function: one
