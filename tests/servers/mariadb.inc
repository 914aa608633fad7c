<?php
// Tests share one server, so they use only temporary tables and names of their own.

function mariadb_port(): int
{
    return (int) getenv('TUSK_TEST_MARIADB_PORT');
}

function mariadb(string $host = '127.0.0.1'): mysqli
{
    return new mysqli($host, 'tusk', 'secret', 'test', mariadb_port());
}

function mariadb_pdo(array $options = [], string $more = ''): PDO
{
    return new PDO('mysql:host=127.0.0.1;dbname=test;port=' . mariadb_port() . $more, 'tusk', 'secret', $options);
}

function show(string $label, callable $action): void
{
    try {
        $text = json_encode($action(), JSON_PRESERVE_ZERO_FRACTION | JSON_UNESCAPED_SLASHES);
    } catch (Throwable $error) {
        $text = $error::class . " {$error->getCode()} " . preg_replace('/; check the manual.*/s', '', $error->getMessage());
    }
    echo "$label: $text\n";
}
