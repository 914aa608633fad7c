--TEST--
MySQL's clients verify servers, keep local files and values to themselves, and survive a lost connection
--FILE--
<?php
require __DIR__ . '/mariadb.inc';
$certificates = getenv('TUSK_TEST_CERTIFICATES');

function is_encrypted(mysqli|PDO $db): bool
{
    foreach ($db->query("SHOW STATUS LIKE 'Ssl_cipher'") as $row) {
        return $row['Value'] !== '';
    }
}

function try_tls(string $host, ?string $authority, int $flags = 0): bool|string
{
    $db = mysqli_init();
    $db->ssl_set(null, null, $authority, null, null);
    try {
        return @$db->real_connect($host, 'tusk', 'secret', 'test', mariadb_port(), null, $flags) && is_encrypted($db);
    } catch (mysqli_sql_exception $error) {
        return "refused with {$error->getCode()}";
    }
}

// Plain "localhost" means the local socket. PHP takes the port for part of the name, and so refuses even the right server.
$by_name = 'localhost:' . mariadb_port();
show('unasked', fn () => try_tls('127.0.0.1', null));
show('asked', fn () => try_tls('127.0.0.1', null, MYSQLI_CLIENT_SSL));
show('verified', fn () => try_tls($by_name, "$certificates/ca.pem"));
show('wrong certificate', fn () => try_tls($by_name, "$certificates/stranger.pem"));
show('unknown authority', fn () => try_tls($by_name, null, MYSQLI_CLIENT_SSL | MYSQLI_CLIENT_SSL_VERIFY_SERVER_CERT));
putenv("SSL_CERT_FILE=$certificates/ca.pem");
show('known authority', fn () => try_tls($by_name, null, MYSQLI_CLIENT_SSL | MYSQLI_CLIENT_SSL_VERIFY_SERVER_CERT));
show('wrong name', fn () => try_tls('127.0.0.1', "$certificates/ca.pem"));
show('unverified', fn () => try_tls('127.0.0.1', "$certificates/stranger.pem", MYSQLI_CLIENT_SSL_DONT_VERIFY_SERVER_CERT));
$options = [Pdo\Mysql::ATTR_SSL_CA => "$certificates/ca.pem"];
try {
    mariadb_pdo($options);
} catch (PDOException $error) {
    echo "PDO, wrong name: {$error->getCode()}\n";
}
show('PDO, unverified', fn () => is_encrypted(mariadb_pdo($options + [Pdo\Mysql::ATTR_SSL_VERIFY_SERVER_CERT => false])));

$folder = sys_get_temp_dir() . '/' . uniqid('mariadb', true);
mkdir("$folder/open", recursive: true);
file_put_contents("$folder/open/rows", "1\n2\n");
file_put_contents("$folder/opened", "3\n");
$load = function (array $options, string $file) use ($folder) {
    $db = mariadb_pdo($options + [PDO::ATTR_ERRMODE => PDO::ERRMODE_SILENT]);
    $db->exec('CREATE TEMPORARY TABLE t (n INT)');
    $db->exec("LOAD DATA LOCAL INFILE '$folder/$file' INTO TABLE t");
    return [$db->errorInfo()[1], $db->query('SELECT n FROM t')->fetchAll(PDO::FETCH_COLUMN)];
};
show('file refused', fn () => $load([], 'open/rows'));
show('file allowed', fn () => $load([Pdo\Mysql::ATTR_LOCAL_INFILE => true], 'open/rows'));
show('file missing', fn () => $load([Pdo\Mysql::ATTR_LOCAL_INFILE => true], '%s%n'));
foreach (['open/rows', 'opened', 'open/../opened'] as $file) {
    show($file, fn () => $load([Pdo\Mysql::ATTR_LOCAL_INFILE_DIRECTORY => "$folder/open"], $file));
}
$db = mariadb();
$db->query('CREATE TEMPORARY TABLE t (n INT)');
show('mysqli', fn () => $db->query("LOAD DATA LOCAL INFILE '$folder/opened' INTO TABLE t"));
array_map('unlink', ["$folder/open/rows", "$folder/opened"]);
array_map('rmdir', ["$folder/open", $folder]);

// Every first byte, before each byte that matters to a string.
$text = '';
foreach (range(0x80, 0xff) as $byte) {
    foreach (["'", '\\', "\\'", "\0", "\xa1\\", "\xa1'"] as $rest) {
        $text .= chr($byte) . $rest;
    }
}
foreach (['gbk', 'big5', 'sjis', 'cp932', 'euckr', 'ujis', 'gb2312', 'utf8mb4', 'latin1'] as $charset) {
    $db = mariadb_pdo([], ";charset=$charset");
    show($charset, fn () => array_map(function (string $mode) use ($db, $text) {
        $db->exec("SET sql_mode = '$mode'");
        $echo = $db->prepare('SELECT HEX(_binary ?)');
        $echo->execute([$text]);
        return hex2bin($echo->fetchColumn()) === $text;
    }, ['', 'NO_BACKSLASH_ESCAPES']));
}

$endless = 'SELECT seq, REPEAT("x", 1000) FROM seq_1_to_100000000';
$killer = mariadb();
$db = mariadb();
$rows = $db->query($endless, MYSQLI_USE_RESULT);
$rows->fetch_row();
$killer->query("KILL $db->thread_id");
try {
    while ($rows->fetch_row());
} catch (mysqli_sql_exception) {
    echo "mysqli: lost in the middle\n";
}
show('afterwards', fn () => $db->query('SELECT 1'));

$db = mariadb_pdo([PDO::ATTR_EMULATE_PREPARES => false]);
$id = $db->query('SELECT CONNECTION_ID()')->fetchColumn();
$db->setAttribute(Pdo\Mysql::ATTR_USE_BUFFERED_QUERY, false);
$rows = $db->query($endless);
$killer->query("KILL $id");
try {
    while ($rows->fetch());
} catch (PDOException) {
    echo "PDO: lost in the middle\n";
}
show('afterwards', fn () => $db->exec('DO 1'));
--EXPECT--
unasked: false
asked: true
verified: true
wrong certificate: "refused with 2002"
unknown authority: "refused with 2002"
known authority: true
wrong name: "refused with 2002"
unverified: true
PDO, wrong name: 2002
PDO, unverified: true
file refused: [2068,[]]
file allowed: [null,[1,2]]
file missing: [7890,[]]
open/rows: [null,[1,2]]
opened: [2068,[]]
open/../opened: [2068,[]]
mysqli: mysqli_sql_exception 2068 LOAD DATA LOCAL INFILE is forbidden, check related settings like mysqli.allow_local_infile|mysqli.local_infile_directory or PDO::MYSQL_ATTR_LOCAL_INFILE|PDO::MYSQL_ATTR_LOCAL_INFILE_DIRECTORY
gbk: [true,true]
big5: [true,true]
sjis: [true,true]
cp932: [true,true]
euckr: [true,true]
ujis: [true,true]
gb2312: [true,true]
utf8mb4: [true,true]
latin1: [true,true]
mysqli: lost in the middle
afterwards: mysqli_sql_exception 2006 MySQL server has gone away
PDO: lost in the middle
afterwards: PDOException HY000 SQLSTATE[HY000]: General error: 2006 MySQL server has gone away
