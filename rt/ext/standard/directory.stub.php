<?php

const GLOB_BRACE = 128;
const GLOB_ERR = 4;
const GLOB_MARK = 8;
const GLOB_NOCHECK = 16;
const GLOB_NOESCAPE = 4096;
const GLOB_NOSORT = 32;
const GLOB_ONLYDIR = 1073741824;
const GLOB_AVAILABLE_FLAGS = 1073746108;
const SCANDIR_SORT_ASCENDING = 0;
const SCANDIR_SORT_DESCENDING = 1;
const SCANDIR_SORT_NONE = 2;

#[OpensUrl] function opendir(#[Path] string $directory, $context = null) {}
#[OpensUrl] function dir(#[Path] string $directory, $context = null): Directory|false {}
function closedir($dir_handle = null): void {}
function chdir(#[Path] string $directory): bool {}
function chroot(#[Path] string $directory): bool {}
function getcwd(): string|false {}
function rewinddir($dir_handle = null): void {}
function readdir($dir_handle = null): string|false {}
#[OpensUrl] function scandir(#[Path] string $directory, int $sorting_order = SCANDIR_SORT_ASCENDING, $context = null): array|false {}
function glob(#[Path] string $pattern, int $flags = 0): array|false {}

#[Handlers, NotSerializable, NotCloneable, StrictProperties]
final class Directory {
    public readonly string $path;
    public readonly mixed $handle;
    public function close(): void {}
    public function rewind(): void {}
    public function read(): string|false {}
}
