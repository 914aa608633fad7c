<?php

const SEEK_SET = 0;
const SEEK_CUR = 1;
const SEEK_END = 2;
const LOCK_SH = 1;
const LOCK_EX = 2;
const LOCK_UN = 3;
const LOCK_NB = 4;

#[OpensUrl] function fopen(#[Path] string $filename, string $mode, bool $use_include_path = false, $context = null) {}
function tmpfile() {}
function fclose($stream): bool {}
function feof($stream): bool {}
function fgetc($stream): string|false {}
function fgets($stream, ?int $length = null): string|false {}
function fread($stream, int $length): string|false {}
function fscanf($stream, string $format, mixed &...$vars): array|int|false|null {}
function fpassthru($stream): int {}
function ftruncate($stream, int $size): bool {}
function fstat($stream): array|false {}
function fseek($stream, int $offset, int $whence = SEEK_SET): int {}
function ftell($stream): int|false {}
function rewind($stream): bool {}
function fflush($stream): bool {}
function fsync($stream): bool {}
function fdatasync($stream): bool {}
function fwrite($stream, string $data, ?int $length = null): int|false {}
#[Alias('fwrite')] function fputs($stream, string $data, ?int $length = null): int|false {}
function fprintf($stream, string $format, mixed ...$values): int {}
function vfprintf($stream, string $format, array $values): int {}
function flock($stream, int $operation, &$would_block = null): bool {}
function fputcsv($stream, array $fields, string $separator = ",", string $enclosure = "\"", string $escape = "\\", string $eol = "\n"): int|false {}
function fgetcsv($stream, ?int $length = null, string $separator = ",", string $enclosure = "\"", string $escape = "\\"): array|false {}
