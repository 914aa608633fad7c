<?php

function fileatime(string $filename): int|false {}
function filectime(string $filename): int|false {}
function filegroup(string $filename): int|false {}
function fileinode(string $filename): int|false {}
function filemtime(string $filename): int|false {}
function fileowner(string $filename): int|false {}
function fileperms(string $filename): int|false {}
function filesize(string $filename): int|false {}
function filetype(string $filename): string|false {}
function file_exists(string $filename): bool {}
function is_writable(string $filename): bool {}
#[Alias('is_writable')] function is_writeable(string $filename): bool {}
function is_readable(string $filename): bool {}
function is_executable(string $filename): bool {}
function is_file(string $filename): bool {}
function is_dir(string $filename): bool {}
function is_link(string $filename): bool {}
function stat(string $filename): array|false {}
function lstat(string $filename): array|false {}
function clearstatcache(bool $clear_realpath_cache = false, #[Path] string $filename = ""): void {}
function disk_total_space(#[Path] string $directory): float|false {}
function disk_free_space(#[Path] string $directory): float|false {}
#[Alias('disk_free_space')] function diskfreespace(#[Path] string $directory): float|false {}
function realpath(#[Path] string $path): string|false {}
function realpath_cache_get(): array {}
function realpath_cache_size(): int {}
function readlink(#[Path] string $path): string|false {}
function linkinfo(#[Path] string $path): int|false {}
