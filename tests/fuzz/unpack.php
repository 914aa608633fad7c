<?php
// unpack() and pack(). The format comes before a bar.

function fuzz(string $input): void
{
    [$format, $data] = explode('|', $input, 2) + ['', ''];
    try {
        unpack($format, $data, strlen($data) % 3);
    } finally {
        if (!preg_match('/\d{6}/', $format)) pack($format, $data, 'f0', -1, 2.5, PHP_INT_MAX, '7');
    }
}
