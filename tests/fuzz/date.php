<?php
// Dates, durations and periods. What comes before a bar is a format for what comes after.

function fuzz(string $input): void
{
    [$format, $text] = explode('|', $input, 2) + ['', ''];
    date_parse($input);
    $date = date_create($input);
    if ($date) $date->diff(new DateTime('2001-02-03'))->format($format) . $date->format($format);
    try {
        date_parse_from_format($format, $text);
        date_create_from_format($format, $text);
        new DateInterval($input);
    } catch (Throwable) {
        DatePeriod::createFromISO8601String($input);
    }
}
