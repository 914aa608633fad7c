<?php

const CONNECTION_NORMAL = 0;
const CONNECTION_ABORTED = 1;
const CONNECTION_TIMEOUT = 2;

function header(string $header, bool $replace = true, int $response_code = 0): void {}
function header_remove(?string $name = null): void {}
function headers_sent(&$filename = null, &$line = null): bool {}
function headers_list(): array {}
function header_register_callback(callable $callback): bool {}
function http_response_code(int $response_code = 0): int|bool {}
function setcookie(string $name, string $value = "", array|int $expires_or_options = 0, string $path = "", string $domain = "", bool $secure = false, bool $httponly = false): bool {}
function setrawcookie(string $name, string $value = "", array|int $expires_or_options = 0, string $path = "", string $domain = "", bool $secure = false, bool $httponly = false): bool {}
function connection_aborted(): int {}
function connection_status(): int {}
function is_uploaded_file(#[Path] string $filename): bool {}
function move_uploaded_file(#[Path] string $from, #[Path] string $to): bool {}
function request_parse_body(?array $options = null): array {}
