--TEST--
pdo_mysql keeps what the server said of a statement apart from the errors of the connection
--FILE--
<?php
require __DIR__ . '/mariadb.inc';
foreach ([true, false] as $emulates) {
    $db = mariadb_pdo([PDO::ATTR_EMULATE_PREPARES => $emulates, PDO::ATTR_ERRMODE => PDO::ERRMODE_SILENT]);
    show('query', fn () => [$db->query('SELECT missing'), array_slice($db->errorInfo(), 0, 2)]);
    show('attribute', fn () => [@$db->getAttribute(-1), array_slice($db->errorInfo(), 0, 2)]);
}
--EXPECT--
query: [false,["42S22",1054]]
attribute: [false,["IM001",null]]
query: [false,["42S22",1054]]
attribute: [false,["IM001",1054]]
