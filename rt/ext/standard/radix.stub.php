<?php

function bindec(string $binary_string): int|float {}
function hexdec(string $hex_string): int|float {}
function octdec(string $octal_string): int|float {}
#[Pure] function decbin(int $num): string {}
#[Pure] function decoct(int $num): string {}
#[Pure] function dechex(int $num): string {}
function base_convert(string $num, int $from_base, int $to_base): string {}
