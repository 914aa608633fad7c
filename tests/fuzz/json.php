<?php
// Decoding JSON, and encoding both the result and the raw bytes.

function fuzz(string $input): void
{
    json_validate($input);
    json_encode(json_decode($input), JSON_PRETTY_PRINT | JSON_UNESCAPED_UNICODE);
    json_encode(json_decode($input, true, 8, JSON_BIGINT_AS_STRING | JSON_INVALID_UTF8_SUBSTITUTE));
    json_encode($input, JSON_NUMERIC_CHECK | JSON_HEX_TAG | JSON_INVALID_UTF8_IGNORE);
}
