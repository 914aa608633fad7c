<?php
// Tests share one server, so each run has a prefix of its own.

define('PREFIX', bin2hex(random_bytes(6)) . ':');

function redis_port(string $name = 'REDIS'): int
{
    // Zero would stand for Redis's usual port, where a server that is not the tests' may be.
    return (int) getenv("TUSK_TEST_{$name}_PORT") ?: exit("This test needs tools/with-servers.\n");
}

function redis(string $connect = 'connect', ?string $id = null): Redis
{
    $redis = new Redis();
    $redis->$connect('127.0.0.1', redis_port(), 0, $id);
    $redis->setOption(Redis::OPT_PREFIX, PREFIX);
    return $redis;
}

function client_id(Redis $redis): int
{
    return $redis->rawCommand('CLIENT', 'ID');
}

function name_ports(string $text): string
{
    foreach (['REDIS', 'OTHER_REDIS', 'CLUSTER', 'CLUSTER_OTHER', 'CLUSTER_REPLICA'] as $name) {
        $port = getenv("TUSK_TEST_{$name}_PORT");
        $text = $port ? preg_replace("/\\b$port\\b/", "<$name>", $text) : $text;
    }
    return $text;
}

function show(string $label, callable $action): void
{
    try {
        $text = json_encode($action(), JSON_PRESERVE_ZERO_FRACTION | JSON_UNESCAPED_SLASHES);
    } catch (Throwable $error) {
        $text = $error::class . ' ' . preg_replace('/:\d{4,}/', ':PORT', $error->getMessage());
    }
    echo "$label: ", str_replace(PREFIX, 'P:', name_ports($text)), "\n";
}
