<?php

const STR_PAD_LEFT = 0;
const STR_PAD_RIGHT = 1;
const STR_PAD_BOTH = 2;

#[Pure] function strtolower(string $string): string {}
#[Pure] function strtoupper(string $string): string {}
#[Pure] function ucfirst(string $string): string {}
#[Pure] function lcfirst(string $string): string {}
#[Pure(1)] function ucwords(string $string, string $separators = " \t\r\n\f\v"): string {}
#[Pure] function strrev(string $string): string {}
#[Pure] function str_rot13(string $string): string {}
function str_repeat(string $string, int $times): string {}
function str_pad(
    string $string,
    int $length,
    string $pad_string = " ",
    int $pad_type = STR_PAD_RIGHT,
): string {}
function ord(string $character): int {}
function chr(int $codepoint): string {}
function str_increment(string $string): string {}
function str_decrement(string $string): string {}
