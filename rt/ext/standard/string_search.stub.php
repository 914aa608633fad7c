<?php

#[Pure(2), ReadsLate(3)] function strpos(string $haystack, string $needle, int $offset = 0): int|false {}
#[Pure(2)] function stripos(string $haystack, string $needle, int $offset = 0): int|false {}
#[Pure(2)] function strrpos(string $haystack, string $needle, int $offset = 0): int|false {}
function strripos(string $haystack, string $needle, int $offset = 0): int|false {}
#[Pure, ReadsLate(3)] function strstr(string $haystack, string $needle, bool $before_needle = false): string|false {}
#[Pure, Alias('strstr')] function strchr(string $haystack, string $needle, bool $before_needle = false): string|false {}
#[Pure] function stristr(string $haystack, string $needle, bool $before_needle = false): string|false {}
#[Pure] function strrchr(string $haystack, string $needle, bool $before_needle = false): string|false {}
function strpbrk(string $string, string $characters): string|false {}
#[Pure, ReadsLate(2)] function str_contains(string $haystack, string $needle): bool {}
#[Pure, ReadsLate(2)] function str_starts_with(string $haystack, string $needle): bool {}
#[Pure] function str_ends_with(string $haystack, string $needle): bool {}
function substr_count(string $haystack, string $needle, int $offset = 0, ?int $length = null): int {}
#[Pure] function strspn(string $string, string $characters, int $offset = 0, ?int $length = null): int {}
#[Pure] function strcspn(string $string, string $characters, int $offset = 0, ?int $length = null): int {}
