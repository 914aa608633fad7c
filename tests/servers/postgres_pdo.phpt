--TEST--
PDO's driver for PostgreSQL binds, types, scrolls, streams and copies
--FILE--
<?php
require __DIR__ . '/postgres.inc';
$db = PDO::connect('pgsql:' . strtr(settings(), ' ', ';'), options: [PDO::ATTR_DEFAULT_FETCH_MODE => PDO::FETCH_NUM]);
show($db::class, $db->getAttribute(PDO::ATTR_CONNECTION_STATUS), $db->quote("it's"), $db->quote("\0", PDO::PARAM_LOB), $db->escapeIdentifier('a"'));
show($db->query("SELECT true, 1::int2, 9223372036854775807, 1.5::float8, 1.50, 7::oid, NULL, ''")->fetch());
var_dump($db->query("SELECT '-Infinity'::float4")->fetchColumn());
$db->exec('CREATE TEMPORARY TABLE notes (id serial, body text, flag bool, data bytea)');
foreach ([[], [PDO::ATTR_EMULATE_PREPARES => true], [Pdo\Pgsql::ATTR_DISABLE_PREPARES => true]] as $options) {
    $insert = $db->prepare("INSERT INTO notes (body, flag, data) VALUES (:body::text || ':not?', :flag, :data)", $options);
    $insert->bindValue('body', "\\'; --");
    $insert->bindValue('flag', 0, PDO::PARAM_BOOL);
    $insert->bindValue('data', "\0'\\", PDO::PARAM_LOB);
    show($insert->execute(), $insert->rowCount(), $db->lastInsertId(), $db->lastInsertId('notes_id_seq'));
    attempt(fn() => $insert->execute(['other' => 1]));
}
$select = $db->query('SELECT DISTINCT body, flag, data FROM notes');
[$body, $flag, $data] = $select->fetch();
show($body, $flag, stream_get_contents($data), $select->fetch(), array_diff_key($select->getColumnMeta(1), ['pgsql:table_oid' => 0]));
attempt(fn() => $db->prepare('SELECT ?')->execute([1, 2]));
attempt(fn() => $db->prepare('SELECT ?, ?')->execute([1]));
attempt(fn() => $db->exec('SELECT nothing'));
attempt(fn() => $db->query("SELECT '{\"a\":1}'::jsonb ?? 'a'")->fetch());
attempt(fn() => $db->prepare('SELECT 1')->getAttribute(Pdo\Pgsql::ATTR_RESULT_MEMORY_SIZE));

$scroll = $db->prepare('SELECT generate_series(1, ?)', [PDO::ATTR_CURSOR => PDO::CURSOR_SCROLL]);
$scroll->execute([5]);
show($scroll->fetch(0, PDO::FETCH_ORI_LAST), $scroll->fetch(0, PDO::FETCH_ORI_PRIOR), $scroll->fetch(0, PDO::FETCH_ORI_ABS, 2), $scroll->fetch(0, PDO::FETCH_ORI_REL, 9));
$lazy = $db->prepare('SELECT generate_series(1, 3)', [PDO::ATTR_PREFETCH => 0]);
show($lazy->execute(), $lazy->fetch(), $db->query('SELECT 9')->fetch(), $lazy->execute(), $lazy->fetchAll());

$db->exec('TRUNCATE notes');
show($db->copyFromArray('notes', new ArrayIterator(['1,a', "2,-\n"]), ',', '-', 'id, body'), $db->copyToArray('notes', fields: 'id, body'));
$db->copyToFile('notes', 'php://output', '|', 'null');
attempt(fn() => $db->copyFromFile('notes', 'data:,wrong'));
attempt(fn() => $db->copyFromFile('notes', '/no/such/file'));
$db->setNoticeCallback(show(...));
$db->exec("DO 'BEGIN RAISE NOTICE ''hello''; END'");
$channel = 'channel' . $db->getPid();
$db->exec("LISTEN $channel; NOTIFY $channel, 'news'");
show($db->getNotify(PDO::FETCH_ASSOC, 1000)['payload'], $db->getNotify(PDO::FETCH_NUM, 1));

$db->beginTransaction();
$lob = $db->lobOpen($oid = $db->lobCreate(), 'w+');
show(fwrite($lob, 'contents'), fseek($lob, 3), stream_get_contents($lob), $db->inTransaction(), $db->rollBack(), is_resource($lob));
attempt(fn() => $db->lobUnlink('1'));
--EXPECT--
["Pdo\\Pgsql","Connection OK; waiting to send.","'it''s'","'\\x00'","\"a\"\"\""]
[[true,1,9223372036854775807,1.5,"1.50",7,null,""]]
float(-INF)
[true,1,"1","1"]
PDOException: SQLSTATE[HY093]: Invalid parameter number: :other
[true,1,"2","2"]
PDOException: SQLSTATE[HY093]: Invalid parameter number: number of bound variables does not match number of tokens
[true,1,"3","3"]
PDOException: SQLSTATE[HY093]: Invalid parameter number: :other
["\\'; --:not?",false,"\u0000'\\",false,{"pgsql:oid":16,"table":"notes","native_type":"bool","pdo_type":5,"name":"flag","len":1,"precision":-1}]
PDOException: SQLSTATE[HY093]: Invalid parameter number: parameter was not defined
PDOException: SQLSTATE[08P01]: <<Unknown error>>: 7 ERROR:  bind message supplies 1 parameters, but prepared statement "pdo_stmt_00000006" requires 2
PDOException: SQLSTATE[42703]: Undefined column: 7 ERROR:  column "nothing" does not exist
[[true]]
[null]
[[5],[4],[2],false]
[true,[1],[9],true,[[1],[2],[3]]]
[true,["1\ta\n","2\t\\N\n"]]
1|a|null|null
2|null|null|null
PDOException: SQLSTATE[22P02]: Invalid text representation: 7 ERROR:  invalid input syntax for type integer: "wrong"
PDOException: SQLSTATE[HY000]: General error: 7 Unable to open the file
["NOTICE:  hello\n"]
["news",false]
[8,0,"tents",true,true,false]
PDOException: SQLSTATE[HY000]: General error: 7 ERROR:  large object 1 does not exist
