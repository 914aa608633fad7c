<?php
// Reading and writing CSV. The first three bytes are the separator, the enclosure and the escape.

function fuzz(string $input): void
{
    [$separator, $enclosure, $escape] = str_split(str_pad($input, 3));
    $stream = fopen('php://memory', 'w+');
    fwrite($stream, substr($input, 3));
    fputcsv($stream, str_getcsv(substr($input, 3), $separator, $enclosure, $escape), $separator, $enclosure, $escape);
    rewind($stream);
    while (fgetcsv($stream, ord($escape) % 2 * 7, $separator, $enclosure, '') !== false);
}
