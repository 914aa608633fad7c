<?php

function substr_compare(
    string $haystack,
    string $needle,
    int $offset,
    ?int $length = null,
    bool $case_insensitive = false,
): int {}
#[Pure] function strnatcmp(string $string1, string $string2): int {}
#[Pure] function strnatcasecmp(string $string1, string $string2): int {}
#[Pure] function strcoll(string $string1, string $string2): int {}
function similar_text(string $string1, string $string2, &$percent = null): int {}
#[Pure] function levenshtein(
    string $string1,
    string $string2,
    int $insertion_cost = 1,
    int $replacement_cost = 1,
    int $deletion_cost = 1,
): int {}
