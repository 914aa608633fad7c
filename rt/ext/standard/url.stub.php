<?php

const PHP_URL_SCHEME = 0;
const PHP_URL_HOST = 1;
const PHP_URL_PORT = 2;
const PHP_URL_USER = 3;
const PHP_URL_PASS = 4;
const PHP_URL_PATH = 5;
const PHP_URL_QUERY = 6;
const PHP_URL_FRAGMENT = 7;

function parse_url(string $url, int $component = -1): array|string|int|false|null {}
#[Pure] function urlencode(string $string): string {}
#[Pure] function urldecode(string $string): string {}
#[Pure] function rawurlencode(string $string): string {}
#[Pure] function rawurldecode(string $string): string {}
