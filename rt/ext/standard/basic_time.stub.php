<?php

function microtime(bool $as_float = false): string|float {}
function hrtime(bool $as_number = false): array|int|float|false {}
function sleep(int $seconds): int {}
function usleep(int $microseconds): void {}
function time_nanosleep(int $seconds, int $nanoseconds): array|bool {}
function time_sleep_until(float $timestamp): bool {}
function gettimeofday(bool $as_float = false): array|float {}
#[\Deprecated(since: '8.2', message: 'use date_parse_from_format() (for locale-independent parsing), or IntlDateFormatter::parse() (for locale-dependent parsing) instead')]
function strptime(string $timestamp, string $format): array|false {}
