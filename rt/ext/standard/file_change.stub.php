<?php

function mkdir(#[Path] string $directory, int $permissions = 0777, bool $recursive = false, $context = null): bool {}
function rmdir(#[Path] string $directory, $context = null): bool {}
function rename(#[Path] string $from, #[Path] string $to, $context = null): bool {}
function unlink(#[Path] string $filename, $context = null): bool {}
function tempnam(#[Path] string $directory, #[Path] string $prefix): string|false {}
function sys_get_temp_dir(): string {}
function umask(?int $mask = null): int {}
function chown(#[Path] string $filename, string|int $user): bool {}
function chgrp(#[Path] string $filename, string|int $group): bool {}
function lchown(#[Path] string $filename, string|int $user): bool {}
function lchgrp(#[Path] string $filename, string|int $group): bool {}
function chmod(#[Path] string $filename, int $permissions): bool {}
function touch(#[Path] string $filename, ?int $mtime = null, ?int $atime = null): bool {}
function symlink(#[Path] string $target, #[Path] string $link): bool {}
function link(#[Path] string $target, #[Path] string $link): bool {}
