--TEST--
Pdo\Sqlite's callbacks, blobs and attributes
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
$db = PDO::connect('sqlite::memory:');
$all = fn($sql) => show(fn() => $db->query($sql)->fetchAll(PDO::FETCH_COLUMN));
$db->exec("create table t (a, b); insert into t values ('x10', zeroblob(3)), ('x9', null)");
$db->createFunction('types', fn(...$values) => implode(' ', array_map(gettype(...), $values)), -1, Pdo\Sqlite::DETERMINISTIC);
$db->createFunction('fails', fn() => throw new Exception('thrown'));
$db->createAggregate('trail', fn($carry, $row, $value) => "$carry$row=$value ", fn($carry, $row) => "$carry$row");
$db->createCollation('human', strnatcmp(...));
$db->sqliteCreateCollation('broken', fn() => 'less');
array_map($all, ["select types(1, 1.5, 'a', x'00', null)", 'select fails()', 'select trail(a) from t', 'select trail(a) from t where 0',
                 'select a from t order by a collate human', 'select a from t order by a collate broken']);
foreach ([Pdo\Sqlite::IGNORE, Pdo\Sqlite::DENY, 9, 'yes'] as $verdict) {
    $db->setAuthorizer(fn($action, $table) => $table === 't' ? $verdict : Pdo\Sqlite::OK);
    $all('select a from t');
}
$db->setAuthorizer(null);

$blob = $db->openBlob('t', 'b', 1, flags: Pdo\Sqlite::OPEN_READWRITE);
show(fn() => [fwrite($blob, 'ab'), fwrite($blob, 'cd'), rewind($blob), fread($blob, 9), fclose($blob)]);
show(fn() => $db->openBlob('t', 'c', 1));
show(fn() => $db->loadExtension('/no/such.so'));

$statement = $db->prepare('select a from t');
show(fn() => [$statement->getAttribute(Pdo\Sqlite::ATTR_READONLY_STATEMENT), $statement->execute(),
              $statement->getAttribute(Pdo\Sqlite::ATTR_BUSY_STATEMENT), $statement->closeCursor()]);
foreach ([1, 2, 0, 3] as $mode)
    show(fn() => [$statement->setAttribute(Pdo\Sqlite::ATTR_EXPLAIN_STATEMENT, $mode), $statement->execute(), $statement->columnCount(),
                  $statement->closeCursor(), $statement->getAttribute(Pdo\Sqlite::ATTR_EXPLAIN_STATEMENT)]);

$path = tempnam(sys_get_temp_dir(), 'pdo');
$first = new PDO("sqlite:$path", options: [Pdo\Sqlite::ATTR_TRANSACTION_MODE => Pdo\Sqlite::TRANSACTION_MODE_IMMEDIATE]);
$second = new PDO("sqlite:$path", options: [PDO::ATTR_TIMEOUT => 0]);
$first->beginTransaction();
show(fn() => $second->exec('create table u (a)'));
$first->commit();
show(fn() => new PDO("sqlite:$path", options: [PDO::SQLITE_ATTR_OPEN_FLAGS => Pdo\Sqlite::OPEN_READONLY])->exec('create table u (a)'));
unlink($path);

$cycle = PDO::connect('sqlite::memory:');
$cycle->createFunction('self', fn() => $cycle);
$watch = WeakReference::create($cycle);
unset($cycle);
gc_collect_cycles();
var_dump($watch->get());
--EXPECT--
[8192] Method PDO::sqliteCreateCollation() is deprecated since 8.5, use Pdo\Sqlite::createCollation() instead
["integer double string string NULL"]
Exception 0: thrown
["1=x10 2=x9 3"]
["1"]
["x9","x10"]
TypeError 0: PDO::query(): Return value of the collation callback must be of type int, string returned
[null,null]
PDOException "HY000": SQLSTATE[HY000]: General error: 23 access to t.a is prohibited
ValueError 0: PDO::query(): Return value of the authorizer callback must be one of Pdo\Sqlite::OK, Pdo\Sqlite::DENY, or Pdo\Sqlite::IGNORE
TypeError 0: PDO::query(): Return value of the authorizer callback must be of type int, string returned
[2] fwrite(): It is not possible to increase the size of a BLOB
[2,false,true,"ab\u0000",true]
[2] Unable to open blob: no such column: "c"
false
PDOException 0: Unable to load extension "/no/such.so"
[true,true,true,true]
[true,true,8,true,1]
[true,true,4,true,2]
[true,true,1,true,0]
ValueError 0: explain mode must be one of the Pdo\Sqlite::EXPLAIN_MODE_* constants
PDOException "HY000": SQLSTATE[HY000]: General error: 5 database is locked
[8192] Constant PDO::SQLITE_ATTR_OPEN_FLAGS is deprecated since 8.5, use Pdo\Sqlite::ATTR_OPEN_FLAGS instead
PDOException "HY000": SQLSTATE[HY000]: General error: 8 attempt to write a readonly database
NULL
