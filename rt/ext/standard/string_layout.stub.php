<?php

function wordwrap(
    string $string,
    int $width = 75,
    string $break = "\n",
    bool $cut_long_words = false,
): string {}
function chunk_split(string $string, int $length = 76, string $separator = "\r\n"): string {}
#[Pure] function nl2br(string $string, bool $use_xhtml = true): string {}
function str_word_count(string $string, int $format = 0, ?string $characters = null): array|int {}
function count_chars(string $string, int $mode = 0): array|string {}
