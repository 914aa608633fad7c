--TEST--
pg_insert() and its kin check values against their columns, and keep them values
--FILE--
<?php
require __DIR__ . '/postgres.inc';
$db = pg_connect(settings());
$table = 'things' . pg_get_pid($db);
ob_start(fn($text) => str_replace($table, 'things', $text));
pg_query($db, "BEGIN; CREATE TABLE $table (id int NOT NULL, size float8 DEFAULT 1, flag bool, body text, data bytea, at timestamp, day date,
    span interval, host inet, card macaddr, facts jsonb)");
show(pg_meta_data($db, $table)['size'], pg_meta_data($db, "public.$table", true)['id']);
attempt(fn() => pg_meta_data($db, "no'such"));
foreach ([
    'id' => ['-5', 2.5, '1 OR 1', null, true, []], 'size' => ['1e3', 1.5, '-inf', 'x', null], 'flag' => ['yes', 0, '', 'maybe', 1.5],
    'body' => ['', "it's", 5, true], 'at' => ['now()', '2020-01-02T03:04:05+01:00', 'soon', 5], 'day' => ['2020-1-2', "'"],
    'span' => ['1 day ago', "'"], 'host' => ['10.0.0.0/8', '::1', 'name', 5], 'card' => ['08:00:2b:01:02:03', '08'], 'facts' => ['{}'], 'other' => [1],
] as $column => $values) {
    foreach ($values as $value) attempt(fn() => pg_convert($db, $table, [$column => $value]));
}
attempt(fn() => pg_convert($db, $table, [1]));
show(pg_insert($db, $table, ['id' => 1, 'body' => "it's", 'size' => 2.5], PGSQL_DML_EXEC | PGSQL_DML_STRING));
show(pg_insert($db, $table, ['id' => 2, 'body' => "it's"], PGSQL_DML_ESCAPE | PGSQL_DML_STRING), pg_insert($db, $table, [], PGSQL_DML_STRING));
show(pg_insert($db, $table, ['id' => 2, 'body' => "a\\'b", 'data' => "\0\\'"]), pg_update($db, $table, ['flag' => true], ['id' => 2, 'day' => null]));
show(pg_delete($db, $table, []), pg_delete($db, $table, ['id' => 1], PGSQL_DML_STRING), pg_select($db, $table, ['id' => 3]));
show(array_filter(pg_select($db, $table, ['body' => "a\\'b"])[0]), count(pg_select($db, $table)));
--EXPECT--
[{"num":2,"type":"float8","len":8,"not null":false,"has default":true,"array dims":0,"is enum":false},{"num":1,"type":"int4","len":4,"not null":true,"has default":false,"array dims":0,"is enum":false,"is base":true,"is composite":false,"is pseudo":false,"description":""}]
pg_meta_data(): Table 'no'such' doesn't exists
[false]
[{"\"id\"":"-5"}]
[{"\"id\"":2}]
TypeError: pg_convert(): Field "id" must be of type int|null, int4 given
pg_convert(): Detected NULL for 'NOT NULL' field 'id'
TypeError: pg_convert(): Field "id" must be of type int|null, int4 given
TypeError: pg_convert(): Field "id" must be of type int|null, int4 given
TypeError: Values must be of type string|int|float|bool|null, array given
[{"\"size\"":"1e3"}]
[{"\"size\"":1.5}]
[{"\"size\"":"'-inf'"}]
TypeError: pg_convert(): Field "float" must be of type size|int|null, float8 given
[[]]
[{"\"flag\"":"'t'"}]
[{"\"flag\"":"'f'"}]
[{"\"flag\"":"NULL"}]
TypeError: pg_convert(): Field "flag" must be of type string|null|int|bool, bool given
TypeError: pg_convert(): Field "flag" must be of type string|null|int|bool, bool given
[{"\"body\"":"''"}]
[{"\"body\"":"'it''s'"}]
[{"\"body\"":"5"}]
TypeError: pg_convert(): Field "body" must be of type string|null, text given
[{"\"at\"":"NOW()"}]
[{"\"at\"":"'2020-01-02T03:04:05+01:00'"}]
TypeError: pg_convert(): Field "at" must be of type string|null, timestamp given
TypeError: pg_convert(): Field "at" must be of type string|null, timestamp given
[{"\"day\"":"'2020-1-2'"}]
TypeError: pg_convert(): Field "day" must be of type string|null, date given
[{"\"span\"":"'1 day ago'"}]
TypeError: pg_convert(): Field "span" must be of type string|null, interval given
[{"\"host\"":"'10.0.0.0/8'"}]
[{"\"host\"":"'::1'"}]
ValueError: pg_convert(): Field "host" must be a valid IPv4 or IPv6 address string, "name" given
TypeError: pg_convert(): Field "host" must be of type string|null, given int
[{"\"card\"":"'08:00:2b:01:02:03'"}]
TypeError: pg_convert(): Field "card" must be of type string|null, macaddr given
[{"\"facts\"":"'{}'"}]
pg_convert(): Invalid field name (other) in values
[false]
ValueError: Array of values must be an associative array with string keys
[{}]
["INSERT INTO \"things\" (\"id\",\"body\") VALUES (2,'it''s');","INSERT INTO \"things\" DEFAULT VALUES"]
[{},true]
[false,"DELETE FROM \"things\" WHERE \"id\"=1;",[]]
[{"id":"2","size":"1","flag":"t","body":"a\\'b","data":"\\x005c27"},2]
