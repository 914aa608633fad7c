<?php
// libpq's settings for the test server, with more of them.
function settings(string $more = ''): string
{
    return 'host=127.0.0.1 port=' . getenv('TUSK_TEST_POSTGRES_PORT') . " dbname=test user=tusk password=secret sslmode=disable $more";
}

function show(mixed ...$values): void
{
    echo json_encode($values, JSON_INVALID_UTF8_SUBSTITUTE | JSON_UNESCAPED_SLASHES | JSON_PRESERVE_ZERO_FRACTION), "\n";
}

function attempt(callable $action): void
{
    try {
        show($action());
    } catch (Throwable $error) {
        echo $error::class, ': ', strtok($error->getMessage(), "\n"), "\n";
    }
}

set_error_handler(function (int $level, string $message): void {
    if (error_reporting() & $level) echo strtok($message, "\n"), "\n";
});
