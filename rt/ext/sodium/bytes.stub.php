<?php

const SODIUM_LIBRARY_VERSION = UNKNOWN;
const SODIUM_LIBRARY_MAJOR_VERSION = UNKNOWN;
const SODIUM_LIBRARY_MINOR_VERSION = UNKNOWN;
const SODIUM_BASE64_VARIANT_ORIGINAL = 1;
const SODIUM_BASE64_VARIANT_ORIGINAL_NO_PADDING = 3;
const SODIUM_BASE64_VARIANT_URLSAFE = 5;
const SODIUM_BASE64_VARIANT_URLSAFE_NO_PADDING = 7;

function sodium_add(string &$string1, string $string2): void {}
function sodium_compare(#[\SensitiveParameter] string $string1, #[\SensitiveParameter] string $string2): int {}
function sodium_increment(string &$string): void {}
function sodium_memcmp(#[\SensitiveParameter] string $string1, #[\SensitiveParameter] string $string2): int {}
function sodium_memzero(#[\SensitiveParameter] string &$string): void {}
function sodium_pad(#[\SensitiveParameter] string $string, int $block_size): string {}
function sodium_unpad(#[\SensitiveParameter] string $string, int $block_size): string {}
function sodium_bin2hex(#[\SensitiveParameter] string $string): string {}
function sodium_hex2bin(#[\SensitiveParameter] string $string, string $ignore = ""): string {}
function sodium_bin2base64(#[\SensitiveParameter] string $string, int $id): string {}
function sodium_base642bin(#[\SensitiveParameter] string $string, int $id, string $ignore = ""): string {}
