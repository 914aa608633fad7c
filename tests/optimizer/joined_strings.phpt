--TEST--
Interpolation joins parts of any length and type
--FILE--
<?php
function label($name, $number, $unit) { return "$name: $number$unit."; }
function framed(string $text) { return '[' . $text . '|' . $text . ']'; }

foreach ([0, 1, 3, 4, 7, 8, 15, 16, 17, 33] as $length) {
    $text = substr(str_repeat('abcdefghij', 4), 0, $length);
    echo label($text, -$length, $text), "\n", framed($text), "\n";
}
echo label('least', PHP_INT_MIN, ''), label(null, 1.5, true), "\n";
echo label(new class { function __toString() { return 'object'; } }, 2, []), "\n";
--EXPECTF--
: 0.
[|]
a: -1a.
[a|a]
abc: -3abc.
[abc|abc]
abcd: -4abcd.
[abcd|abcd]
abcdefg: -7abcdefg.
[abcdefg|abcdefg]
abcdefgh: -8abcdefgh.
[abcdefgh|abcdefgh]
abcdefghijabcde: -15abcdefghijabcde.
[abcdefghijabcde|abcdefghijabcde]
abcdefghijabcdef: -16abcdefghijabcdef.
[abcdefghijabcdef|abcdefghijabcdef]
abcdefghijabcdefg: -17abcdefghijabcdefg.
[abcdefghijabcdefg|abcdefghijabcdefg]
abcdefghijabcdefghijabcdefghijabc: -33abcdefghijabcdefghijabcdefghijabc.
[abcdefghijabcdefghijabcdefghijabc|abcdefghijabcdefghijabcdefghijabc]
least: -9223372036854775808.: 1.51.

Warning: Array to string conversion in %s on line 2
object: 2Array.
