<?php
// Inserts rows through a prepared statement, and fetches them as associative arrays. bench/databases.py runs it.

const ROW_COUNT = 100_000;
const CREATE = 'CREATE TEMPORARY TABLE items (id INTEGER, name VARCHAR(40), price DOUBLE PRECISION)';
const INSERT = 'INSERT INTO items VALUES (?, ?, ?)';
const SELECT = 'SELECT id, name, price FROM items';

function weigh(array $row): int
{
    return (int) $row['id'] + strlen($row['name']) + (int) $row['price'];
}

function with_pdo(string $dsn): int
{
    $db = new PDO($dsn, 'tusk', 'secret');
    $db->exec(CREATE);
    $db->beginTransaction();
    $insert = $db->prepare(INSERT);
    for ($i = 0; $i < ROW_COUNT; $i++) $insert->execute([$i, "item $i", $i / 4]);
    $db->commit();
    $result = $db->query(SELECT);
    for ($total = 0; $row = $result->fetch(PDO::FETCH_ASSOC);) $total += weigh($row);
    return $total;
}

function with_sqlite3(): int
{
    $db = new SQLite3(':memory:');
    $db->exec(CREATE);
    $db->exec('BEGIN');
    $insert = $db->prepare(INSERT);
    for ($i = 0; $i < ROW_COUNT; $i++) {
        $insert->bindValue(1, $i);
        $insert->bindValue(2, "item $i");
        $insert->bindValue(3, $i / 4);
        $insert->execute();
    }
    $db->exec('COMMIT');
    $result = $db->query(SELECT);
    for ($total = 0; $row = $result->fetchArray(SQLITE3_ASSOC);) $total += weigh($row);
    return $total;
}

function with_mysqli(int $port): int
{
    $db = new mysqli('127.0.0.1', 'tusk', 'secret', 'test', $port);
    $db->query(CREATE);
    $db->begin_transaction();
    $insert = $db->prepare(INSERT);
    for ($i = 0; $i < ROW_COUNT; $i++) $insert->execute([$i, "item $i", $i / 4]);
    $db->commit();
    $result = $db->query(SELECT);
    for ($total = 0; $row = $result->fetch_assoc();) $total += weigh($row);
    return $total;
}

function with_pgsql(string $source): int
{
    $db = pg_connect("$source user=tusk password=secret");
    pg_query($db, CREATE);
    pg_query($db, 'BEGIN');
    pg_prepare($db, 'insert', 'INSERT INTO items VALUES ($1, $2, $3)');
    for ($i = 0; $i < ROW_COUNT; $i++) pg_execute($db, 'insert', [$i, "item $i", $i / 4]);
    pg_query($db, 'COMMIT');
    $result = pg_query($db, SELECT);
    for ($total = 0; $row = pg_fetch_assoc($result);) $total += weigh($row);
    return $total;
}

$mariadb = (int) getenv('TUSK_TEST_MARIADB_PORT');
$postgres = 'host=127.0.0.1 dbname=test sslmode=disable port=' . getenv('TUSK_TEST_POSTGRES_PORT');
echo match ($argv[1]) {
    'sqlite3' => with_sqlite3(),
    'pdo_sqlite' => with_pdo('sqlite::memory:'),
    'mysqli' => with_mysqli($mariadb),
    'pdo_mysql' => with_pdo("mysql:host=127.0.0.1;port=$mariadb;dbname=test"),
    'pgsql' => with_pgsql($postgres),
    'pdo_pgsql' => with_pdo("pgsql:$postgres"),
}, "\n";
