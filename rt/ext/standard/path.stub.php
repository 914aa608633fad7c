<?php

const PATHINFO_DIRNAME = 1;
const PATHINFO_BASENAME = 2;
const PATHINFO_EXTENSION = 4;
const PATHINFO_FILENAME = 8;
const PATHINFO_ALL = 15;
const FNM_NOESCAPE = 2;
const FNM_PATHNAME = 1;
const FNM_PERIOD = 4;
const FNM_CASEFOLD = 16;
const DIRECTORY_SEPARATOR = '/';
const PATH_SEPARATOR = ':';

#[Pure] function basename(string $path, string $suffix = ""): string {}
#[Pure(1), ReadsLate(2)] function dirname(string $path, int $levels = 1): string {}
#[Pure] function pathinfo(string $path, int $flags = PATHINFO_ALL): array|string {}
function fnmatch(#[Path] string $pattern, #[Path] string $filename, int $flags = 0): bool {}
