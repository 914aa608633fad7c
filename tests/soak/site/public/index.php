<?php
// Does what the query says: some changes, and then an ending, from within something that calls back.
// Nothing that it prints may depend on the time, the process, or the secret other than by quoting it.

define('SECRET', $_GET['secret'] ?? '');
define('PROJECT', dirname(__DIR__));
$changes = require __DIR__ . '/../changes.php';
[$callers, $endings] = require __DIR__ . '/../endings.php';
if (!isset($_GET['changes'])) exit(json_encode(array_map(array_keys(...), compact('changes', 'callers', 'endings'))));

function show(mixed ...$values): void
{
    foreach ($values as $value) echo print_r($value, true), ' ';
    echo "\n";
}

// Leaves it to the end of the request.
function keep(mixed $value): mixed
{
    return $GLOBALS['kept'][] = $value;
}

function attempt(string $name, Closure $work, mixed ...$arguments): void
{
    echo "$name: ";
    try {
        show($work(...$arguments));
    } catch (Error | Exception $error) {
        show($error::class, $error->getMessage());
    }
}

[$caller, $ending] = [$callers[$_GET['caller']], $endings[$_GET['ending']]];
foreach ($_GET['changes'] as $name => $choice) attempt($name, $changes[$name], (int) $choice);
$caller($ending);
echo 'the end';
