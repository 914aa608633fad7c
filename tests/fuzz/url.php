<?php
// URLs and query strings.

function fuzz(string $input): void
{
    parse_url($input);
    parse_str($input, $fields);
    http_build_query($fields);
    rawurldecode($input);
    filter_var($input, FILTER_VALIDATE_URL);
}
