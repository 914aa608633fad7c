<?php
// The 60 builtin functions that the applications in tests/apps call most, each in a loop over four small inputs.
// tools/race-builtins runs this file. It prints a line for each: the name, nanoseconds a call, and the last results.

$mixed = [[1], 'text', $argc, null];
$numbers = [3, 10, 25, 40];
$words = ['strlen', 'precision', 'PHP_EOL', 'ArrayObject'];
$lines = ["  # Key = value 12 \n", 'A line of ordinary text, with no mark.', " path=/usr/share/php 8.5\t", 'Name = Some value (2024)'];
$lists = [
    ['gamma', 'alpha', 'beta'],
    ['zeta', 'eta', 'theta', 'eta', 'iota', 'omega'],
    ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten', 'eleven', 'twelve'],
    ['beta', 'alpha'],
];
$maps = [
    ['type' => 'node', 'name' => 'root', 'line' => 1],
    ['id' => 7, 'tags' => ['a', 'b'], 'price' => 2.5, 'active' => true, 'name' => 'Widget', 'note' => null],
    ['z' => 26, 'y' => 25, 'x' => 24, 'c' => 3, 'b' => 2, 'a' => 1, 'm' => 13, 'n' => 14, 'k' => 11],
    ['only' => 'one'],
];
$paths = ['/etc/passwd', '/usr/include/stdio.h', '/usr/include/linux/../errno.h', '/usr/include/linux/limits.h'];

// The inputs and the results are arrays, so that no call can be folded, hoisted or dropped.
$cases = [
    'is_array' => [$mixed, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = is_array($inputs[$i & 3]);
        return $results;
    }],
    'is_string' => [$mixed, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = is_string($inputs[$i & 3]);
        return $results;
    }],
    'strlen' => [$words, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = strlen($inputs[$i & 3]);
        return $results;
    }],
    'preg_match' => [$lines, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = preg_match('/(\w+)\s*=\s*(\S+)/', $inputs[$i & 3], $match);
        return $results;
    }],
    'count' => [$lists, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = count($inputs[$i & 3]);
        return $results;
    }],
    'array_key_exists' => [$maps, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = array_key_exists('name', $inputs[$i & 3]);
        return $results;
    }],
    'str_replace' => [$lines, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = str_replace(['=', 'value'], [':', 'v'], $inputs[$i & 3]);
        return $results;
    }],
    'in_array' => [$lists, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = in_array('omega', $inputs[$i & 3], true);
        return $results;
    }],
    'substr' => [$lines, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = substr($inputs[$i & 3], 3, 12);
        return $results;
    }],
    'array_pop' => [$lists, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) {
            $copy = $inputs[$i & 3];
            $results[$i & 3] = array_pop($copy);
        }
        return $results;
    }],
    'trim' => [$lines, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = trim($inputs[$i & 3]);
        return $results;
    }],
    'strpos' => [$lines, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = strpos($inputs[$i & 3], 'value');
        return $results;
    }],
    'strtolower' => [$lines, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = strtolower($inputs[$i & 3]);
        return $results;
    }],
    'is_int' => [$mixed, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = is_int($inputs[$i & 3]);
        return $results;
    }],
    'explode' => [$lines, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = explode(' ', $inputs[$i & 3]);
        return $results;
    }],
    'error_reporting' => [$numbers, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = error_reporting($inputs[$i & 3] | E_ALL);
        return $results;
    }],
    'implode' => [$lists, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = implode(', ', $inputs[$i & 3]);
        return $results;
    }],
    'preg_replace' => [$lines, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = preg_replace('/\s+/', '_', $inputs[$i & 3]);
        return $results;
    }],
    'file_get_contents' => [$paths, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = strlen(file_get_contents($inputs[$i & 3]));
        return $results;
    }],
    'sprintf' => [$words, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = sprintf('%-12s %5d %.2f', $inputs[$i & 3], $i, 2.5);
        return $results;
    }],
    'str_repeat' => [$words, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = str_repeat($inputs[$i & 3], 4);
        return $results;
    }],
    'substr_count' => [$lines, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = substr_count($inputs[$i & 3], ' ');
        return $results;
    }],
    'ltrim' => [$lines, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = ltrim($inputs[$i & 3], ' #');
        return $results;
    }],
    'array_merge' => [$maps, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = array_merge($inputs[$i & 3], $inputs[0]);
        return $results;
    }],
    'array_slice' => [$lists, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = array_slice($inputs[$i & 3], 1, 4);
        return $results;
    }],
    'array_map' => [$lists, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = array_map(fn($word) => $word, $inputs[$i & 3]);
        return $results;
    }],
    'array_filter' => [$lists, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = array_filter($inputs[$i & 3], fn($word) => $word !== 'beta');
        return $results;
    }],
    'mt_rand' => [$numbers, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = mt_rand(0, $inputs[$i & 3]);
        return $results;
    }],
    'rtrim' => [$lines, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = rtrim($inputs[$i & 3]);
        return $results;
    }],
    'function_exists' => [$words, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = function_exists($inputs[$i & 3]);
        return $results;
    }],
    'is_scalar' => [$mixed, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = is_scalar($inputs[$i & 3]);
        return $results;
    }],
    'ksort' => [$maps, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) {
            $copy = $inputs[$i & 3];
            $results[$i & 3] = ksort($copy);
        }
        return $results;
    }],
    'array_keys' => [$maps, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = array_keys($inputs[$i & 3]);
        return $results;
    }],
    'array_reverse' => [$lists, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = array_reverse($inputs[$i & 3]);
        return $results;
    }],
    'ucfirst' => [$words, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = ucfirst($inputs[$i & 3]);
        return $results;
    }],
    'preg_quote' => [$lines, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = preg_quote($inputs[$i & 3], '/');
        return $results;
    }],
    'defined' => [$words, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = defined($inputs[$i & 3]);
        return $results;
    }],
    'is_object' => [$mixed, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = is_object($inputs[$i & 3]);
        return $results;
    }],
    'is_float' => [$mixed, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = is_float($inputs[$i & 3]);
        return $results;
    }],
    'is_resource' => [$mixed, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = is_resource($inputs[$i & 3]);
        return $results;
    }],
    'is_bool' => [$mixed, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = is_bool($inputs[$i & 3]);
        return $results;
    }],
    'preg_match_all' => [$lines, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = preg_match_all('/\w+/', $inputs[$i & 3], $match);
        return $results;
    }],
    'min' => [$numbers, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = min($inputs[$i & 3], $i);
        return $results;
    }],
    'end' => [$lists, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) {
            $copy = $inputs[$i & 3];
            $results[$i & 3] = end($copy);
        }
        return $results;
    }],
    'range' => [$numbers, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = range(1, $inputs[$i & 3]);
        return $results;
    }],
    'array_shift' => [$lists, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) {
            $copy = $inputs[$i & 3];
            $results[$i & 3] = array_shift($copy);
        }
        return $results;
    }],
    'array_values' => [$maps, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = array_values($inputs[$i & 3]);
        return $results;
    }],
    'preg_replace_callback' => [$lines, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = preg_replace_callback('/\d+/', fn($match) => '#', $inputs[$i & 3]);
        return $results;
    }],
    'ini_get' => [$words, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = ini_get($inputs[$i & 3]);
        return $results;
    }],
    'array_unique' => [$lists, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = array_unique($inputs[$i & 3]);
        return $results;
    }],
    'class_exists' => [$words, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = class_exists($inputs[$i & 3], false);
        return $results;
    }],
    'max' => [$numbers, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = max($inputs[$i & 3], $i);
        return $results;
    }],
    'sort' => [$lists, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) {
            $copy = $inputs[$i & 3];
            $results[$i & 3] = sort($copy);
        }
        return $results;
    }],
    'json_encode' => [$maps, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = json_encode($inputs[$i & 3]);
        return $results;
    }],
    'set_error_handler' => [$numbers, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = set_error_handler('strlen') ?? restore_error_handler();
        return $results;
    }],
    'current' => [$lists, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = current($inputs[$i & 3]);
        return $results;
    }],
    'dirname' => [$paths, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = strlen(dirname($inputs[$i & 3]));
        return $results;
    }],
    'realpath' => [$paths, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = (bool) realpath($inputs[$i & 3]);
        return $results;
    }],
    'is_file' => [$paths, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = is_file($inputs[$i & 3]);
        return $results;
    }],
    'basename' => [$paths, function (array $inputs, array $results, int $count): array {
        for ($i = 0; $i < $count; $i++) $results[$i & 3] = basename($inputs[$i & 3]);
        return $results;
    }],
];

function processor_nanoseconds(): int {
    $usage = getrusage();
    return (($usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec']) * 1000000 + $usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec']) * 1000;
}

function time_calls(Closure $loop, array $inputs, int $count): int {
    $start = processor_nanoseconds();
    $loop($inputs, [null, null, null, null], $count);
    return processor_nanoseconds() - $start;
}

foreach ($argc > 1 ? array_slice($argv, 1) : array_keys($cases) as $name) {
    [$inputs, $loop] = $cases[$name];
    for ($count = 1024; time_calls($loop, $inputs, $count) < 10000000;) $count *= 2;
    $best = min(time_calls($loop, $inputs, $count), time_calls($loop, $inputs, $count));
    mt_srand(1);
    printf("%s %.2f %s\n", $name, $best / $count, md5(serialize($loop($inputs, [null, null, null, null], 8))));
}
