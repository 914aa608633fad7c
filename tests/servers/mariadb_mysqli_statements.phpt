--TEST--
mysqli's prepared statements bind, fetch and fail as in PHP
--FILE--
<?php
require __DIR__ . '/mariadb.inc';
$db = mariadb();
$db->query('CREATE TEMPORARY TABLE t (id BIGINT UNSIGNED PRIMARY KEY, share DOUBLE, name TEXT, data LONGBLOB)');
$insert = $db->prepare('INSERT INTO t VALUES (?, ?, ?, ?)');
show('too few', fn () => $insert->bind_param('i', $id));
show('bad type', fn () => $insert->bind_param('idsx', $id, $share, $name, $data));
show('unbound', fn () => $insert->execute());
$insert->bind_param('idsb', $id, $share, $name, $data);
foreach ([['1', '0.5', 12], [2.9, 1, null], ['18446744073709551615', null, str_repeat('n', 300)]] as [$id, $share, $name]) {
    $insert->send_long_data(3, 'one ');
    $insert->send_long_data(3, 'two');
    $insert->execute();
}
show('duplicate', fn () => $insert->execute([1, 2, 3, 4]));
show('its error', fn () => [$insert->errno, $insert->sqlstate, $insert->affected_rows]);
show('not a list', fn () => $insert->execute(['a' => 1]));

$select = $db->prepare('SELECT id, share, LENGTH(name), data FROM t WHERE id >= ? ORDER BY id');
$select->bind_result($a, $b, $c, $d);
$select->execute([0]);
while ($select->fetch()) {
    show('row', fn () => [$a, $b, $c, $d]);
}
$select->execute([2]);
show('stored', fn () => [$select->store_result(), $select->num_rows, $select->data_seek(1), $select->fetch(), $select->fetch()]);
$select->execute([1]);
$first = $select->get_result();
$select->execute([2]);
show('independent', fn () => [$select->get_result()->num_rows, $first->num_rows]);
show('metadata', fn () => array_column($select->result_metadata()->fetch_fields(), 'name'));

$select->attr_set(MYSQLI_STMT_ATTR_CURSOR_TYPE, MYSQLI_CURSOR_TYPE_READ_ONLY);
$select->execute([0]);
while ($select->fetch()) {
    show('cursor', fn () => $db->execute_query('SELECT ?', [$a])->fetch_column());
}

$all = $db->prepare('SELECT * FROM t LIMIT 1');
$all->execute();
$all->get_result();
$db->query('ALTER TABLE t DROP data, DROP name');
$all->execute();
show('altered', fn () => $all->get_result()->fetch_assoc());

$procedure = 'twice_' . bin2hex(random_bytes(8));
$db->query("CREATE PROCEDURE $procedure(n INT) BEGIN SELECT n; SELECT n + 1, n + 2; END");
$call = $db->prepare("CALL $procedure(?)");
$call->execute([5]);
do {
    show('call', fn () => ($result = $call->get_result()) ? $result->fetch_all() : null);
} while ($call->next_result());
$call->execute([6]);
$call->close();
$db->query("DROP PROCEDURE $procedure");

show('bad syntax', fn () => $db->prepare('SELECT FROM'));
$db->close();
show('after closing', fn () => $all->execute());
--EXPECT--
too few: ArgumentCountError 0 The number of variables must match the number of parameters in the prepared statement
bad type: ValueError 0 mysqli_stmt::bind_param(): Argument #1 ($types) must only contain the "b", "d", "i", "s" type specifiers
unbound: mysqli_sql_exception 2031 No data supplied for parameters in prepared statement
duplicate: mysqli_sql_exception 1062 Duplicate entry '1' for key 'PRIMARY'
its error: [1062,"23000",-1]
not a list: ValueError 0 mysqli_stmt::execute(): Argument #1 ($params) must be a list array
row: [1,0.5,2,"one two"]
row: [2,1.0,null,"one two"]
row: ["18446744073709551615",null,300,"one two"]
stored: [true,2,null,true,null]
independent: [2,3]
metadata: ["id","share","LENGTH(name)","data"]
cursor: "1"
cursor: "2"
cursor: "18446744073709551615"
altered: {"id":1,"share":0.5}
call: [[5]]
call: [[6,7]]
call: null
bad syntax: mysqli_sql_exception 1064 You have an error in your SQL syntax
after closing: mysqli_sql_exception 2006 MySQL server has gone away
