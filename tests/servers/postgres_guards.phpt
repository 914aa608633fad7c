--TEST--
PostgreSQL: passwords and certificates are checked, values stay values, and a lost server is an error
--FILE--
<?php
require __DIR__ . '/postgres.inc';
$certificates = getenv('TUSK_TEST_CERTIFICATES');
foreach (['password=wrong', "sslmode=verify-full host=localhost hostaddr=127.0.0.1 sslrootcert=$certificates/ca.pem channel_binding=require",
    "sslmode=verify-full host=localhost hostaddr=127.0.0.1 sslrootcert=$certificates/stranger.pem",
    "sslmode=verify-full host=other.test hostaddr=127.0.0.1 sslrootcert=$certificates/ca.pem"] as $more) {
    try {
        show((new PDO('pgsql:' . settings($more)))->query('SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()')->fetchColumn());
    } catch (PDOException $error) {
        preg_match('/password authentication failed|certificate verify failed|does not match host name/', $error->getMessage(), $reason);
        show($error->errorInfo[0], $reason, @pg_connect(settings($more)));
    }
}

// The second byte of this character is a backslash in Shift JIS.
$db = new PDO('pgsql:' . settings('client_encoding=SJIS'), options: [PDO::ATTR_EMULATE_PREPARES => true]);
foreach (['on', 'off'] as $setting) {
    $db->exec("SET standard_conforming_strings = $setting");
    $select = $db->prepare('SELECT ?');
    foreach (["\x95\x5c' OR true --", "\\' OR true --"] as $text) show($select->execute([$text]), $select->fetchColumn() === $text);
}

$judge = pg_connect(settings(), PGSQL_CONNECT_FORCE_NEW);
$end = fn(int $process) => pg_query_params($judge, 'SELECT pg_terminate_backend($1, 5000)', [$process]);
$dying = "SELECT repeat('x', 9000), CASE WHEN n = 5 THEN pg_terminate_backend(pg_backend_pid()) END FROM generate_series(1, 9) n";
foreach (['', 'sslmode=require'] as $more) {
    $link = pg_connect(settings($more), PGSQL_CONNECT_FORCE_NEW);
    show(@pg_query($link, $dying), @pg_query($link, 'SELECT 1'), pg_connection_status($link) === PGSQL_CONNECTION_BAD, pg_ping($link));
    foreach ([1, 0] as $prefetches) {
        $db = new PDO('pgsql:' . settings($more), options: [PDO::ATTR_PREFETCH => $prefetches]);
        foreach ([$dying, 'SELECT 1'] as $sql) {
            try {
                foreach ($db->query($sql) as $row);
            } catch (PDOException) {
                echo 'lost ';
            }
        }
        echo "\n";
    }
}

// Earlier requests of this process have left a transaction open on it.
$kept = pg_pconnect(settings());
show(pg_transaction_status($kept), pg_get_pid($kept) === pg_get_pid(pg_pconnect(settings())));
pg_query($kept, 'BEGIN');
$open = fn() => PDO::connect('pgsql:' . settings(), options: [PDO::ATTR_PERSISTENT => true]);
$process = $open()->getPid();
show($open()->getPid() === $process);
$end($process);
try {
    $open()->query('SELECT 1');  // PHP notices only now
} catch (PDOException) {
}
show($open()->query('SELECT 1')->fetchColumn());
--EXPECT--
["08006",["password authentication failed"],false]
[true]
["08006",["certificate verify failed"],false]
["08006",["does not match host name"],false]
[true,true]
[true,true]
[true,true]
[true,true]
[false,false,true,true]
lost lost 
lost lost 
[false,false,true,true]
lost lost 
lost lost 
[0,true]
[true]
[1]
