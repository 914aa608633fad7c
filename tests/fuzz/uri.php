<?php
// The extension uri. The input is a base, a reference and a new value for each part, with bars between them.
// Whatever is written out must be read back as the same.

use Uri\Rfc3986\Uri;
use Uri\WhatWg\Url;

function without_dots(string $text): string
{
    return preg_replace('~(?<=^|[:/])\./~', '', $text);
}

function check(Uri|Url|null $uri): void
{
    if ($uri instanceof Url) {
        $uri->toUnicodeString();
        // As in PHP, "x:a ?q" keeps its space when it loses its query.
        assert(Url::parse($text = $uri->toAsciiString())?->toAsciiString() === rtrim($text, ' '), $text);
    } elseif ($uri) {
        assert(Uri::parse($text = $uri->toRawString())?->toRawString() === $text, $text);
        // As in PHP, ".//../a" keeps a first dot that it no longer needs.
        assert(without_dots(Uri::parse($text = $uri->toString())->toString()) === without_dots($text), $text);
    }
}

function fuzz(string $input): void
{
    [$text, $reference, $value] = explode('|', $input, 3) + ['', '', ''];
    $setters = ['withScheme', 'withHost', 'withPath', 'withQuery', 'withFragment'];
    foreach (array_filter([Uri::parse($text), Url::parse($text, null, $errors)]) as $base) {
        check($base);
        check($base::parse($reference, $base));
        $credentials = $base instanceof Url ? ['withUsername', 'withPassword'] : ['withUserInfo'];
        foreach ([...$setters, ...$credentials] as $with) {
            try {
                check($base->$with($value));
            } catch (Exception) {
            }
        }
        check($base->withPort(strlen($value) ? (int) $value : null));
    }
}
