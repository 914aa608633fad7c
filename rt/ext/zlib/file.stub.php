<?php

#[OpensUrl] function gzfile(#[Path] string $filename, bool $use_include_path = false): array|false {}
#[OpensUrl] function gzopen(#[Path] string $filename, string $mode, bool $use_include_path = false) {}
#[OpensUrl] function readgzfile(#[Path] string $filename, bool $use_include_path = false): int|false {}
#[Alias('fwrite')] function gzwrite($stream, string $data, ?int $length = null): int|false {}
#[Alias('fwrite')] function gzputs($stream, string $data, ?int $length = null): int|false {}
#[Alias('rewind')] function gzrewind($stream): bool {}
#[Alias('fclose')] function gzclose($stream): bool {}
#[Alias('feof')] function gzeof($stream): bool {}
#[Alias('fgetc')] function gzgetc($stream): string|false {}
#[Alias('fpassthru')] function gzpassthru($stream): int {}
#[Alias('fseek')] function gzseek($stream, int $offset, int $whence = SEEK_SET): int {}
#[Alias('ftell')] function gztell($stream): int|false {}
#[Alias('fread')] function gzread($stream, int $length): string|false {}
#[Alias('fgets')] function gzgets($stream, ?int $length = null): string|false {}
