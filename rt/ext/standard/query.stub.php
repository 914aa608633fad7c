<?php

const PHP_QUERY_RFC1738 = 1;
const PHP_QUERY_RFC3986 = 2;

function http_build_query(
    object|array $data,
    string $numeric_prefix = "",
    ?string $arg_separator = null,
    int $encoding_type = PHP_QUERY_RFC1738,
): string {}
function parse_str(string $string, &$result): void {}
