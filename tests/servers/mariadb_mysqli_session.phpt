--TEST--
mysqli's many statements, queries sent ahead, reports, transactions and persistent connections
--FILE--
<?php
require __DIR__ . '/mariadb.inc';
set_error_handler(function (int $level, string $message) {
    echo "warning: $message\n";
});
$db = mariadb();
$db->multi_query('SELECT 1; DO 2; SELECT missing; SELECT 4');
show('first', fn () => [$db->store_result()->fetch_row(), $db->more_results(), $db->next_result(), $db->store_result()]);
show('third', fn () => $db->next_result());
show('rest', fn () => $db->more_results());
show('only one', fn () => $db->query('SELECT 1; SELECT 2'));

$other = mariadb();
$db->query('SELECT 7', MYSQLI_ASYNC);
$read = [$db, $other];
$failed = $idle = [];
$count = mysqli_poll($read, $failed, $idle, 30);
show('poll', fn () => [$count, $read === [$db], $idle === [$other], $db->reap_async_query()->fetch_row()]);

$db->query('CREATE TEMPORARY TABLE t (n INT) ENGINE=InnoDB');
$db->begin_transaction(MYSQLI_TRANS_START_READ_WRITE, 'name');
$db->query('INSERT INTO t VALUES (1)');
$db->savepoint('half');
$db->query('INSERT INTO t VALUES (2)');
$db->query('ROLLBACK TO half');
$db->commit(name: 'a*/b');
show('committed', fn () => $db->query('SELECT n FROM t')->fetch_all());
$db->query("DO 1 / 0, CAST('x' AS INT)");
$warning = $db->get_warnings();
show('warnings', fn () => [$warning->errno, $warning->next(), $warning->message, $warning->next()]);

mysqli_report(MYSQLI_REPORT_ERROR | MYSQLI_REPORT_INDEX);
show('warned', fn () => $db->query('SELECT missing'));
show('list', fn () => $db->error_list[0]['sqlstate']);
show('no index', fn () => $db->query('SELECT * FROM t')->num_rows);
$driver = new mysqli_driver();
$driver->report_mode = MYSQLI_REPORT_OFF;
show('silent', fn () => [$db->set_charset('nonsense'), $db->errno]);
show('no socket', fn () => [mysqli_connect('localhost', socket: __DIR__ . '/missing'), mysqli_connect_errno()]);
mysqli_report(MYSQLI_REPORT_ERROR | MYSQLI_REPORT_STRICT);
putenv('MYSQL_PWD=secret');
show('no password', fn () => new mysqli('127.0.0.1', 'tusk', null, 'test', mariadb_port()));

$db = mysqli_init();
$db->options(MYSQLI_INIT_COMMAND, 'SET @first = 3');
$db->options(MYSQLI_SET_CHARSET_NAME, 'utf8');
$db->real_connect('127.0.0.1', 'tusk', 'secret', null, mariadb_port(), null, MYSQLI_CLIENT_COMPRESS);
show('options', fn () => [$db->character_set_name(), $db->query('SELECT @first, DATABASE()')->fetch_row()]);

$db = mariadb('p:127.0.0.1');
$id = $db->thread_id;
$db->query('SET @left = 1');
$db->begin_transaction();
show('in use', fn () => mariadb('p:127.0.0.1')->thread_id === $id);
$second = mariadb('p:127.0.0.1');
$db->close();
$db = mariadb('p:127.0.0.1');
show('again', fn () => [$db->thread_id === $id, $db->query('SELECT @left, @@in_transaction')->fetch_row()]);
$db->close();
$other->query("KILL $id");
show('replaced', fn () => mariadb('p:127.0.0.1')->query('SELECT 1')->fetch_row());
--EXPECT--
first: [["1"],true,true,false]
third: mysqli_sql_exception 1054 Unknown column 'missing' in 'SELECT'
rest: false
only one: mysqli_sql_exception 1064 You have an error in your SQL syntax
poll: [1,true,true,["7"]]
warning: mysqli::commit(): Transaction name has been truncated, since it can only contain the A-Z, a-z, 0-9, "\", "-", "_", and "=" characters
committed: [["1"]]
warnings: [1365,true,"Truncated incorrect INTEGER value: 'x'",false]
warning: mysqli::query(): (42S22/1054): Unknown column 'missing' in 'SELECT'
warned: false
list: "42S22"
warning: mysqli::query(): (00000/0): No index used in query/prepared statement SELECT * FROM t
no index: 1
silent: [false,2019]
warning: mysqli_connect(): (HY000/2002): No such file or directory
no socket: [false,2002]
no password: mysqli_sql_exception 1045 Access denied for user 'tusk'@'localhost' (using password: NO)
options: ["utf8",["3",null]]
in use: false
again: [true,[null,"0"]]
replaced: ["1"]
