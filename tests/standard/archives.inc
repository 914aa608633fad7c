<?php
// Works in a new folder that is removed at the end, and keeps its path out of the output.
$folder = realpath(sys_get_temp_dir()) . '/archives-' . bin2hex(random_bytes(6));
mkdir($folder);
chdir($folder);

function files_under(string $folder, int $order = RecursiveIteratorIterator::LEAVES_ONLY): array {
    $files = new RecursiveDirectoryIterator($folder, FilesystemIterator::SKIP_DOTS);
    return array_keys(iterator_to_array(new RecursiveIteratorIterator($files, $order)));
}

register_shutdown_function(function () use ($folder) {
    chdir('/');
    foreach (files_under($folder, RecursiveIteratorIterator::CHILD_FIRST) as $path)
        is_dir($path) ? rmdir($path) : unlink($path);
    rmdir($folder);
});

function say(string $text): void { echo str_replace($GLOBALS['folder'], '', $text), "\n"; }

set_error_handler(fn ($level, $message) => error_reporting() & $level ? say("warning: $message") : null);

function show(callable $step): void {
    try {
        say(json_encode($step(), JSON_UNESCAPED_SLASHES));
    } catch (Throwable $error) {
        say($error::class . ': ' . $error->getMessage());
    }
}
