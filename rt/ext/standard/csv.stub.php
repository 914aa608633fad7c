<?php

function str_getcsv(
    string $string,
    string $separator = ",",
    string $enclosure = '"',
    string $escape = '\\',
): array {}
