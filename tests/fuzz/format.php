<?php
// The formats of printf() and sscanf(). Long numbers only ask for much memory.

function fuzz(string $input): void
{
    if (preg_match('/\d{6}/', $input)) return;
    [$format, $text] = explode('|', $input, 2) + ['', ''];
    try {
        vsprintf($format, [7, 2, -1.5e300, 'text', PHP_INT_MIN, NAN, 0.000123, null, 3, 4]);
    } finally {
        sscanf($text, $format);
    }
}
