--TEST--
mysqli types, shapes and describes results as PHP does
--FILE--
<?php
require __DIR__ . '/mariadb.inc';
$db = mariadb();
$db->query('CREATE TEMPORARY TABLE kinds (id INT PRIMARY KEY AUTO_INCREMENT, tiny TINYINT, big BIGINT UNSIGNED,
    least BIGINT, padded INT(5) ZEROFILL, bits BIT(12), narrow FLOAT, wide DOUBLE, exact DECIMAL(5, 2), day DATE,
    moment DATETIME(3), span TIME(2), year YEAR, text VARCHAR(9), nothing BLOB)');
$db->query("INSERT INTO kinds VALUES (NULL, -128, 18446744073709551615, -9223372036854775808, 42, 2049, -1.1, 0.1, 2.5,
    '2024-02-29', '2024-02-29 01:02:03.450', '-838:00:59.01', 1999, 'a\\0b', NULL),
    (NULL, 0, 0, 0, 0, 0, 1e30, 0, 0, '0000-00-00', '2000-01-01', '00:00', 2155, '', '')");
show('counts', fn () => [$db->affected_rows, $db->insert_id, $db->info, $db->field_count]);
show('text', fn () => $db->query('SELECT * FROM kinds')->fetch_all());
show('binary', fn () => $db->execute_query('SELECT * FROM kinds')->fetch_all());
$db->options(MYSQLI_OPT_INT_AND_FLOAT_NATIVE, true);
show('native', fn () => $db->query('SELECT * FROM kinds')->fetch_all());
show('field', fn () => $db->query('SELECT tiny AS small FROM kinds AS k')->fetch_field());

$sql = "SELECT id, 'x' AS `7`, 1 AS same, 2 AS same FROM kinds";
show('names', fn () => $db->query($sql)->fetch_all(MYSQLI_ASSOC));
show('both', fn () => $db->query($sql)->fetch_array());
show('plain object', fn () => $db->query($sql)->fetch_object()->{7});
class Row
{
    private string $id;

    public function __construct(public string $given)
    {
        $this->given .= $this->id;
    }
}
show('object', fn () => $db->query('SELECT id FROM kinds')->fetch_object(Row::class, ['id ']));
show('no class', fn () => $db->query($sql)->fetch_object('Missing'));

$result = $db->query('SELECT id, text FROM kinds');
show('seek', fn () => [$result->data_seek(1), $result->fetch_column(), $result->lengths, $result->fetch_row(), $result->data_seek(2)]);
show('iterate', fn () => iterator_to_array($result));
show('bad column', fn () => mysqli_fetch_column($result, 2));
$result->free();
show('freed', fn () => $result->fetch_row());

$streamed = $db->query('SELECT id FROM kinds', MYSQLI_USE_RESULT);
show('busy', fn () => $db->query('SELECT 1'));
show('count early', fn () => mysqli_num_rows($streamed));
show('streamed', fn () => [$streamed->fetch_row(), $streamed->num_rows]);
unset($streamed);
show('large', fn () => array_map('strlen', array_column($db->query('SELECT REPEAT("x", seq * seq) FROM seq_1_to_400')->fetch_all(), 0))
    === array_map(fn ($n) => $n * $n, range(1, 400)));

$kept = $db->query('SELECT id FROM kinds');
$db->close();
show('outlives', fn () => $kept->fetch_all());
show('closed', fn () => $db->query('SELECT 1'));
show('properties', fn () => [isset($db->errno), isset($db->client_info)]);
--EXPECT--
counts: [2,1,"Records: 2  Duplicates: 0  Warnings: 0",0]
text: [["1","-128","18446744073709551615","-9223372036854775808","00042","2049","-1.1","0.1","2.50","2024-02-29","2024-02-29 01:02:03.450","-838:00:59.01","1999","a\u0000b",null],["2","0","0","0","00000","0","1e30","0","0.00","0000-00-00","2000-01-01 00:00:00.000","00:00:00.00","2155","",""]]
binary: [[1,-128,"18446744073709551615",-9223372036854775808,"00042",2049,-1.1,0.1,"2.50","2024-02-29","2024-02-29 01:02:03.450","-838:00:59.01","1999","a\u0000b",null],[2,0,0,0,"00000",0,1.0e+30,0.0,"0.00","0000-00-00","2000-01-01 00:00:00.000","00:00:00.00","2155","",""]]
native: [[1,-128,"18446744073709551615",-9223372036854775808,"00042",2049,-1.1,0.1,"2.50","2024-02-29","2024-02-29 01:02:03.450","-838:00:59.01","1999","a\u0000b",null],[2,0,0,0,"00000",0,1.0e+30,0.0,"0.00","0000-00-00","2000-01-01 00:00:00.000","00:00:00.00","2155","",""]]
field: {"name":"small","orgname":"tiny","table":"k","orgtable":"kinds","def":"","db":"test","catalog":"def","max_length":0,"length":4,"charsetnr":63,"flags":32768,"type":1,"decimals":0}
names: [{"id":1,"7":"x","same":2},{"id":2,"7":"x","same":2}]
both: {"0":1,"id":1,"1":"x","7":"x","2":1,"same":2,"3":2}
plain object: "x"
object: {"given":"id 1"}
no class: TypeError 0 mysqli_result::fetch_object(): Argument #1 ($class) must be a valid class name, Missing given
seek: [true,2,[0,0],null,false]
iterate: [{"id":1,"text":"a\u0000b"},{"id":2,"text":""}]
bad column: ValueError 0 mysqli_fetch_column(): Argument #2 ($column) must be less than the number of fields for this result set
freed: Error 0 mysqli_result object is already closed
busy: mysqli_sql_exception 2014 Commands out of sync; you can't run this command now
count early: Error 0 mysqli_num_rows() cannot be used in MYSQLI_USE_RESULT mode
streamed: [[1],0]
large: true
outlives: [[1],[2]]
closed: Error 0 mysqli object is already closed
properties: [false,true]
