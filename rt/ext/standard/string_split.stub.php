<?php

#[Pure, ReadsLate(3)] function substr(string $string, int $offset, ?int $length = null): string {}
#[Pure(1), ReadsLate(2)] function trim(string $string, string $characters = " \n\r\t\v\x00"): string {}
#[Pure(1)] function ltrim(string $string, string $characters = " \n\r\t\v\x00"): string {}
#[Pure(1)] function rtrim(string $string, string $characters = " \n\r\t\v\x00"): string {}
#[Alias('rtrim')] function chop(string $string, string $characters = " \n\r\t\v\x00"): string {}
function explode(string $separator, string $string, int $limit = PHP_INT_MAX): array {}
#[ReadsLate(2)] function implode(array|string $separator, ?array $array = null): string {}
#[Alias('implode')] function join(array|string $separator, ?array $array = null): string {}
function str_split(string $string, int $length = 1): array {}
function strtok(string $string, ?string $token = null): string|false {}
