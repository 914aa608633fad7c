--TEST--
pdo_mysql, with statements emulated and prepared by the server
--FILE--
<?php
require __DIR__ . '/mariadb.inc';
foreach ([true, false] as $emulates) {
    $db = mariadb_pdo([PDO::ATTR_EMULATE_PREPARES => $emulates], ';charset=utf8mb4');
    $db->exec('CREATE TEMPORARY TABLE t (id INT PRIMARY KEY AUTO_INCREMENT, share FLOAT, name TEXT) ENGINE=InnoDB');
    $insert = $db->prepare('INSERT INTO t (share, name) VALUES (:share, :name)');
    $insert->execute(['share' => 1.1, 'name' => "it's ? :share \\"]);
    $stream = fopen('data:,from a stream', 'r');
    $insert->bindValue('share', null);
    $insert->bindValue('name', $stream, PDO::PARAM_LOB);
    $insert->execute();
    show('inserted', fn () => [$insert->rowCount(), $db->lastInsertId()]);
    show('rows', fn () => $db->query('SELECT * FROM t')->fetchAll(PDO::FETCH_ASSOC));
    show('column', fn () => $db->query('SELECT id FROM t')->getColumnMeta(0));
    show('missing', fn () => $db->prepare('SELECT ?, ?')->execute([1]));
    show('duplicate', fn () => $db->exec('INSERT INTO t (id) VALUES (1)'));
    $db->beginTransaction();
    show('rolled back', fn () => [$db->exec('DELETE FROM t'), $db->inTransaction(), $db->rollBack(), $db->inTransaction()]);
    $db->setAttribute(PDO::ATTR_STRINGIFY_FETCHES, true);
    $db->setAttribute(PDO::ATTR_FETCH_TABLE_NAMES, true);
    show('strings', fn () => $db->query('SELECT id, share FROM t')->fetch(PDO::FETCH_ASSOC));
}

$db = mariadb_pdo();
$many = $db->query('SELECT 1; DO 2; SELECT 3, 4; SELECT missing');
show('pending', fn () => $db->query('SELECT 5'));
show('rowsets', fn () => [$many->fetchAll(PDO::FETCH_NUM), $many->nextRowset(), $many->columnCount(), $many->nextRowset(), $many->fetch()]);
show('last', fn () => $many->nextRowset());
show('quote', fn () => [$db->quote("a'\n"), $db->quote('n', PDO::PARAM_STR_NATL)]);
show('bad charset', fn () => mariadb_pdo([], ';charset=nonsense'));

$identify = fn () => mariadb_pdo([PDO::ATTR_PERSISTENT => true])->query('SELECT CONNECTION_ID()')->fetchColumn();
$id = $identify();
show('persistent', fn () => $identify() === $id);
$kept = mariadb_pdo([PDO::ATTR_PERSISTENT => true]);
show('nothing left open', fn () => $kept->query('SELECT @@in_transaction')->fetchColumn());
$kept->exec('BEGIN');
--EXPECT--
inserted: [1,"2"]
rows: [{"id":1,"share":1.1,"name":"it's ? :share \\"},{"id":2,"share":null,"name":"from a stream"}]
column: {"native_type":"LONG","pdo_type":1,"flags":["not_null","primary_key"],"table":"t","name":"id","len":11,"precision":0}
missing: PDOException HY093 SQLSTATE[HY093]: Invalid parameter number: number of bound variables does not match number of tokens
duplicate: PDOException 23000 SQLSTATE[23000]: Integrity constraint violation: 1062 Duplicate entry '1' for key 'PRIMARY'
rolled back: [2,true,true,false]
strings: {"t.id":"1","t.share":"1.1"}
inserted: [1,"2"]
rows: [{"id":1,"share":1.1,"name":"it's ? :share \\"},{"id":2,"share":null,"name":"from a stream"}]
column: {"native_type":"LONG","pdo_type":1,"flags":["not_null","primary_key"],"table":"t","name":"id","len":11,"precision":0}
missing: PDOException HY093 SQLSTATE[HY093]: Invalid parameter number
duplicate: PDOException 23000 SQLSTATE[23000]: Integrity constraint violation: 1062 Duplicate entry '1' for key 'PRIMARY'
rolled back: [2,true,true,false]
strings: {"t.id":"1","t.share":"1.1"}
pending: PDOException HY000 SQLSTATE[HY000]: General error: 2014 Cannot execute queries while there are pending result sets. Consider unsetting the previous PDOStatement or calling PDOStatement::closeCursor()
rowsets: [[[1]],true,0,true,{"3":3,"0":3,"4":4,"1":4}]
last: PDOException 42S22 SQLSTATE[42S22]: Column not found: 1054 Unknown column 'missing' in 'SELECT'
quote: ["'a\\'\\n'","N'n'"]
bad charset: PDOException 2019 SQLSTATE[HY000] [2019] Unknown character set
persistent: true
nothing left open: 0
