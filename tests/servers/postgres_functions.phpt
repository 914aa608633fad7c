--TEST--
The pg_ functions query, fetch, copy, listen and keep large objects
--FILE--
<?php
require __DIR__ . '/postgres.inc';
$db = pg_connect(settings());
show($db === pg_connect(settings()), pg_dbname($db), pg_version($db)['protocol'], pg_ping($db), pg_client_encoding($db));
pg_query($db, 'CREATE TEMPORARY TABLE notes (id int, body text, data bytea)');
pg_prepare($db, 'add', 'INSERT INTO notes VALUES ($1, $2, $3)');
show(pg_affected_rows(pg_execute($db, 'add', [1, "it's", pg_escape_bytea($db, "\0\xff")])));
show(pg_copy_from($db, 'notes', (function () { yield "2\t\\N\t\\N"; yield "3\t\t\\N\n"; })()), pg_copy_to($db, 'notes', ';', 'none'));
attempt(fn() => pg_copy_from($db, 'notes', ['wrong']));
$rows = pg_query_params($db, 'SELECT id, body, id AS "7", data FROM notes WHERE id >= $1 ORDER BY id', [1]);
show(pg_num_rows($rows), pg_field_name($rows, 1), pg_field_type($rows, 3), pg_field_table($rows, 0), pg_field_num($rows, 'body'), pg_field_size($rows, 0));
show(pg_fetch_row($rows), pg_fetch_assoc($rows), pg_fetch_array($rows), pg_fetch_row($rows), pg_fetch_object($rows, 1), pg_fetch_row($rows));
show(bin2hex(pg_unescape_bytea(pg_fetch_result($rows, 0, 'data'))), pg_field_is_null($rows, 1, 1), pg_field_prtlen($rows, 0, 1), pg_fetch_all_columns($rows, 1));
class Note {
    private int $id;
    public function __construct(string $label) { echo "$label $this->id\n"; }
}
pg_fetch_object(pg_query($db, 'SELECT 5 AS id'), null, Note::class, ['label' => 'note']);
attempt(fn() => pg_fetch_result($rows, 0, 'missing'));
attempt(fn() => pg_fetch_result($rows, 'body'));
attempt(fn() => pg_field_name($rows, 9));
attempt(fn() => pg_fetch_object($rows, 0, 'stdClass', [1]));
attempt(fn() => pg_query($db, 'SELECT nothing'));
attempt(fn() => pg_query('SELECT 1', 'SELECT 1'));
attempt(fn() => pg_fetch_all(pg_query('SELECT 1 AS one')));
show(pg_escape_string($db, "a'\\"), pg_escape_literal($db, "a'\\"), pg_escape_identifier($db, 'a"'));
attempt(fn() => pg_escape_string($db, "\xbf'"));

show(pg_send_query($db, 'SELECT 1; SELECT 1/0'), pg_fetch_row(pg_get_result($db)), pg_result_error_field(pg_get_result($db), PGSQL_DIAG_SQLSTATE), pg_get_result($db));
show(pg_send_query($db, 'SELECT generate_series(1, 3)'), pg_set_chunked_rows_size($db, 2), pg_fetch_all_columns(pg_get_result($db)));
pg_query($db, "DO 'BEGIN RAISE NOTICE ''hello''; END'");
show(pg_last_notice($db, PGSQL_NOTICE_ALL), pg_last_notice($db, PGSQL_NOTICE_CLEAR), pg_last_notice($db));
$channel = 'channel' . pg_get_pid($db);
pg_query($db, "LISTEN $channel; NOTIFY $channel, 'news'");
show(pg_get_notify($db)['payload'], pg_get_notify($db));

pg_query($db, 'BEGIN');
$lob = pg_lo_open($db, $oid = pg_lo_create($db), 'w+');
show(pg_lo_write($lob, 'contents'), pg_lo_truncate($lob, 7), pg_lo_seek($lob, 3, PGSQL_SEEK_SET), pg_lo_read($lob), pg_lo_tell($lob), pg_lo_close($lob), pg_lo_unlink($db, "$oid"));
attempt(fn() => pg_lo_read($lob));
attempt(fn() => pg_lo_unlink($db, 'word'));
pg_close($db);
attempt(fn() => pg_query($db, 'SELECT 1'));
show(pg_fetch_row($rows, 2), pg_free_result($rows));
attempt(fn() => pg_num_rows($rows));
--EXPECT--
[true,"test",3,true,"UTF8"]
[1]
[true,["1;it's;\\\\x00ff\n","2;none;none\n","3;;none\n"]]
pg_copy_from(): Copy command failed: ERROR:  invalid input syntax for type integer: "wrong"
[false]
[3,"body","bytea","notes",1,4]
[["1","it's","1","\\x00ff"],{"id":"2","body":null,"7":"2","data":null},{"0":"3","id":"3","1":"","body":"","2":"3","7":"3","3":null,"data":null},false,{"id":"2","body":null,"7":"2","data":null},["2",null,"2",null]]
["00ff",1,4,["it's",null,""]]
note 5
ValueError: Argument #3 must be a field name from this result set
Calling pg_fetch_result() with 2 arguments is deprecated, use the 3-parameter signature with a null $row parameter instead
[""]
ValueError: pg_field_name(): Argument #2 ($field) must be less than the number of fields for this result set
ValueError: pg_fetch_object(): Argument #3 ($class) must be empty when the specified class (stdClass) does not have a constructor
pg_query(): Query failed: ERROR:  column "nothing" does not exist
[false]
TypeError: pg_query(): Argument #1 ($connection) must be of type PgSql\Connection, string given
pg_query(): Automatic fetching of PostgreSQL connection is deprecated
[[{"one":"1"}]]
["a''\\"," E'a''\\\\'","\"a\"\"\""]
ValueError: pg_escape_string(): Argument #2 ($string) Escaping string failed
[true,["1"],"22012",false]
[true,true,["1","2"]]
pg_query(): Found results on this connection. Use pg_get_result() to get these results first
[["NOTICE:  hello"],true,""]
["news",false]
[8,true,true,"tent",7,true,true]
[false]
ValueError: Invalid OID value passed
Error: PostgreSQL connection has already been closed
[["3","","3",null],true]
Error: PostgreSQL result has already been closed
