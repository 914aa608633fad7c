--TEST--
A callback cannot pull SQLite's statement from under it, and a fatal error in one leaves nothing behind
--DESCRIPTION--
PHP has no such guards, so this output is tusk's own.
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function attempt(callable $action) {
    try {
        $action();
    } catch (Throwable $e) {
        echo $e->getMessage(), "\n";
    }
}
$db = new SQLite3(':memory:');
$db->enableExceptions(true);
$db->createFunction('meddle', function () use (&$statement, $db) {
    array_map(attempt(...), [$statement->close(...), $statement->execute(...), $db->close(...)]);
});
$statement = $db->prepare('select meddle()');
$statement->execute();

$pdo = PDO::connect('sqlite::memory:', options: [PDO::ATTR_PERSISTENT => true]);
$pdo->createFunction('pause', fn() => Fiber::suspend());
$query = $pdo->prepare('select pause()');
$fiber = new Fiber($query->execute(...));
$fiber->start();
attempt($query->closeCursor(...));
$fiber->resume(PHP_INT_MAX);
var_dump($query->fetchColumn() === PHP_INT_MAX);

$pdo->createAggregate('fatal', fn() => @trigger_error('the end', E_USER_ERROR), fn() => print 'never');
$pdo->exec('create table t (a); begin; insert into t values (1); select fatal(a) from t');
--EXPECTF--
Cannot use a statement while it is running
Cannot use a statement while it is running
Unable to close database: a callback is running
Cannot use a statement while it is running
bool(true)

Fatal error: the end in %s on line %d
