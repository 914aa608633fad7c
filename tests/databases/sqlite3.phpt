--TEST--
SQLite3, its statements and its results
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
foreach ([false, true] as $throws) {
    $db = new SQLite3(':memory:');
    if ($throws) $db->enableExceptions(true);
    $db->query("create table t (a unique, b); insert into t values (1, x'616263')");
    foreach (['exec', 'query', 'prepare', 'querySingle'] as $method) show(fn() => $db->$method('nonsense'));
    show(fn() => $db->prepare('insert into t values (1, 1)')->execute());
    show(fn() => [$db->lastErrorCode(), $db->lastExtendedErrorCode(), $db->lastErrorMsg()]);
    show(fn() => $db->openBlob('t', 'c', 1));
    show(fn() => $db->loadExtension('any'));
}
$insert = $db->prepare('insert into t values (:a, @b)');
$insert->bindParam('a', $a, SQLITE3_INTEGER);
show(fn() => [$insert->bindValue('@b', fopen('data:,streamed', 'r'), SQLITE3_BLOB), $insert->bindValue('c', 1), $insert->paramCount()]);
$a = '2';
$insert->execute();
$a = 3;
show(fn() => [$insert->bindValue(2, 2.5), $insert->getSQL(true), $insert->readOnly(), $insert->execute(), $db->changes(), $db->lastInsertRowID()]);
show(fn() => [$insert->clear(), $insert->getSQL(true), $insert->setExplain(SQLite3Stmt::EXPLAIN_MODE_EXPLAIN), $insert->explain()]);

$result = $db->query('select * from t');
show(fn() => [$result->numColumns(), $result->columnName(1), $result->columnName(2), $result->columnType(0)]);
show(fn() => [$result->fetchArray(), $result->columnType(1), $result->fetchArray(SQLITE3_NUM), $result->fetchAll(SQLITE3_ASSOC)]);
show(fn() => [$result->reset(), count($result->fetchAll()), $result->finalize()]);
show(fn() => $result->fetchArray());
show(fn() => [$db->querySingle('select * from t', true), $db->querySingle('select 1 where 0'), SQLite3::escapeString("it's")]);

$db->createFunction('twice', fn($value) => $value * 2, 1);
$db->createAggregate('trail', fn($carry, $row, $value) => "$carry$row=$value ", fn($carry, $row) => "$carry$row");
$db->createCollation('backwards', fn($left, $right) => $right <=> $left);
show(fn() => $db->querySingle("select twice(2.5), trail(a), max(a || '' collate backwards) from t", true));
$db->setAuthorizer(fn($action) => $action === SQLite3::DELETE ? SQLite3::DENY : SQLite3::OK);
show(fn() => $db->exec('delete from t'));

$copy = new SQLite3('');
show(fn() => [$db->backup($copy), $copy->querySingle('select count(*) from t')]);
$blob = $db->openBlob('t', 'b', 1);
show(fn() => [fwrite($blob, 'x'), fseek($blob, -2, SEEK_END), fread($blob, 9), feof($blob), fstat($blob)['size']]);
show(fn() => $db->close());
fclose($blob);
show(fn() => $db->close());
show(fn() => $insert->execute());
show(fn() => new SQLite3('/no/such/folder/a.db'));

ini_set('open_basedir', '/no/such/folder');
show(fn() => new SQLite3('/outside.db'));
show(fn() => new PDO('sqlite:file:/outside.db'));
foreach (["'/outside.db'", "'file:/outside.db'", "'/outside' || '.db'", "':memory:'"] as $name) show(fn() => $copy->exec("attach $name as other"));
--EXPECT--
[2] SQLite3::exec(): near "nonsense": syntax error
false
[2] SQLite3::query(): Unable to prepare statement: near "nonsense": syntax error
false
[2] SQLite3::prepare(): Unable to prepare statement: near "nonsense": syntax error
false
[2] SQLite3::querySingle(): Unable to prepare statement: near "nonsense": syntax error
false
[2] SQLite3Stmt::execute(): Unable to execute statement: UNIQUE constraint failed: t.a
false
[19,2067,"UNIQUE constraint failed: t.a"]
[2] SQLite3::openBlob(): Unable to open blob: no such column: "c"
false
[2] SQLite3::loadExtension(): SQLite Extensions are disabled
false
SQLite3Exception 1: near "nonsense": syntax error
SQLite3Exception 1: Unable to prepare statement: near "nonsense": syntax error
SQLite3Exception 1: Unable to prepare statement: near "nonsense": syntax error
SQLite3Exception 1: Unable to prepare statement: near "nonsense": syntax error
SQLite3Exception 19: Unable to execute statement: UNIQUE constraint failed: t.a
[19,2067,"UNIQUE constraint failed: t.a"]
SQLite3Exception 1: Unable to open blob: no such column: "c"
SQLite3Exception 0: SQLite Extensions are disabled
[true,false,2]
[true,"insert into t values (3, 2.5)",false,{},1,3]
[true,"insert into t values (NULL, NULL)",true,1]
[2,"b",false,false]
[{"0":1,"a":1,"1":"abc","b":"abc"},4,[2,"streamed"],[{"a":3,"b":2.5}]]
[true,3,true]
Error 0: The SQLite3Result object has not been correctly initialised or is already closed
[{"a":1,"b":"abc"},null,"it''s"]
{"twice(2.5)":5,"trail(a)":"1=1 2=2 3=3 0","max(a || '' collate backwards)":"1"}
SQLite3Exception 23: not authorized
[true,3]
[2] fwrite(): Can't write to blob stream: is open as read only
[false,0,"bc",true,3]
SQLite3Exception 5: Unable to close database: unable to close due to unfinalized statements or unfinished backups
true
Error 0: The SQLite3 object has not been correctly initialised or is already closed
Exception 0: Unable to open database: unable to open database file
[2] SQLite3::__construct(): open_basedir restriction in effect. File(/outside.db) is not within the allowed path(s): (/no/such/folder)
Exception 0: open_basedir prohibits opening /outside.db
PDOException 0: open_basedir prohibits opening file:/outside.db
[2] SQLite3::exec(): open_basedir restriction in effect. File(/outside.db) is not within the allowed path(s): (/no/such/folder)
[2] SQLite3::exec(): not authorized
false
[2] SQLite3::exec(): not authorized
false
[2] SQLite3::exec(): not authorized
false
true
