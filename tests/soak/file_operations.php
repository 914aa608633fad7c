<?php
// Does a list of operations in a folder, and prints a line for each. Paths in it that start with @ lie in that folder.

require __DIR__ . '/release.php';

function status(array|false $status): array|false
{
    if (!$status) return false;
    $is_file = $status['mode'] >> 12 == 010;
    $has_old_time = $is_file && $status['mtime'] < 1_500_000_000;
    return [decoct($status['mode']), $is_file ? [$status['size'], $status['nlink']] : 0, $has_old_time ? $status['mtime'] : 0];
}

function contents(string|false $text): string|false
{
    return strlen($text) > 80 ? strlen($text) . ' bytes, ' . crc32($text) : $text;
}

function tree(string $path): mixed
{
    if (is_link($path)) return readlink($path);
    if (!is_dir($path)) return [status(stat($path)), contents(file_get_contents($path))];
    foreach (array_diff(scandir($path), ['.', '..']) as $name) $inside[$name] = tree("$path/$name");
    return [status(stat($path)), $inside ?? []];
}

function run(string $path): mixed
{
    try {
        return include $path[0] == '/' ? $path : "./$path"; // not beside this script, where only one side has its tree
    } catch (ParseError $error) {
        return $error->getMessage();
    }
}

function perform(string $name, array $arguments): mixed
{
    static $files = [];
    [$first, $second] = $arguments + [null, null];
    if (is_int($first) && $name != 'fopen' && empty($files[$first])) return 'not open';
    $takes_lock = $name == 'file_put_contents' && $arguments[2] == LOCK_EX; // and would wait for ever for one of ours
    if ($takes_lock) foreach (array_filter($files) as $file) flock($file, LOCK_UN);
    return match ($name) {
        'fopen' => (bool) $files[$first] = fopen($second, $arguments[2]),
        'fclose' => [fclose($files[$first]), $files[$first] = null],
        'fstat' => status(fstat($files[$first])),
        'fread' => contents(fread($files[$first], $second)),
        'fwrite', 'fseek', 'ftruncate', 'flock' => [$name($files[$first], $second), ftell($files[$first])],
        'file_get_contents' => contents(file_get_contents($first)),
        'stat', 'lstat' => status($name($first)),
        'test' => [file_exists($first), is_file($first), is_dir($first), is_link($first), is_writable($first), is_executable($first)],
        'chdir' => [chdir($first), getcwd()],
        'include' => [ob_start(), run($first), contents(ob_get_clean())],
        'child' => shell_exec(sprintf("{ $second; } 2>/dev/null | cksum", escapeshellarg($first))),
        'tree' => tree($first),
        default => $name(...$arguments),
    };
}

// Where several things may be wrong at once, any of them is a right reason.
function has_one_reason(array $operation): bool
{
    return !in_array($operation[0], ['rename', 'link']) && !preg_grep('~/$~', array_filter($operation, is_string(...)));
}

$folder = $argv[1] ?? __DIR__;
set_error_handler(function ($level, $message) use (&$warnings) { $warnings[] = preg_replace('/\d+ bytes/', 'bytes', $message); });
chdir("$folder/tree");
umask(022);
foreach (json_decode(stream_get_contents(STDIN)) as $operation) {
    $warnings = [];
    clearstatcache(true);
    $arguments = array_map(fn($word) => is_string($word) ? str_replace('@', $folder, $word) : $word, $operation);
    $result = perform(array_shift($arguments), $arguments);
    if (!has_one_reason($operation)) $warnings = [count($warnings)];
    echo str_replace($folder, '@', json_encode([$result, ...$warnings], JSON_UNESCAPED_SLASHES | JSON_THROW_ON_ERROR)), "\n";
}
