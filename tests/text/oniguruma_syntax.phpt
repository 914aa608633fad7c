--TEST--
mb_ereg() reads what PCRE would read otherwise as Oniguruma does
--FILE--
<?php
foreach ([
    '[a-z&&[^aeiou]]+' => 'aebcdi&]', '[a[0-9]]+' => 'x]a12]', '[^a[^b-d]]+' => 'abcde', '[[:alpha:]&&[:^upper:]]+' => 'ABéc',
    '[^a-c&&b-d]+' => 'bcad', '\p{Han}+' => '、漢字', '\p{Katakana}+' => 'ーアー', '\p{^Digit}\p{Upper}' => '1aB', '\w+\b' => "e\u{301}x y",
    '[\W\d]+' => 'a-1b', 'a{1,2}+' => 'aaaa', 'a{2}?b' => 'b', 'a{,2}' => 'aaa', 'a?*b' => 'aab', 'a(?i)b|c' => 'c aC', '\Qa.' => 'a. Qab',
    '\pL' => 'a pL', '(?x) [a b]+ # [' => 'a b', '(?<x>a)(b)\k<x>\g<x>' => 'abaa', '\x41+\u3042[]a-]' => 'AAあ-', 'a{1' => 'a{1',
] as $pattern => $text) {
    mb_ereg($pattern, $text, $match);
    echo $pattern, " ", json_encode($match, JSON_UNESCAPED_UNICODE), "\n";
}
foreach (["r", "z", "j"] as $syntax) echo json_encode(mb_ereg_replace('^.|\h', "X", "ah\nz1", $syntax)), "\n";
var_dump(@mb_ereg("[a", "a"), @mb_ereg("a)", "a"), @mb_ereg("(a", "a"), mb_ereg('(a|b)*c', str_repeat("ab", 30000) . "c"));
--EXPECT--
[a-z&&[^aeiou]]+ ["bcd"]
[a[0-9]]+ ["a12"]
[^a[^b-d]]+ ["bcd"]
[[:alpha:]&&[:^upper:]]+ ["éc"]
[^a-c&&b-d]+ ["ad"]
\p{Han}+ ["漢字"]
\p{Katakana}+ ["ア"]
\p{^Digit}\p{Upper} ["aB"]
\w+\b ["éx"]
[\W\d]+ ["-1"]
a{1,2}+ ["aaaa"]
a{2}?b ["b"]
a{,2} ["aa"]
a?*b ["aab"]
a(?i)b|c ["aC"]
\Qa. ["Qab"]
\pL ["pL"]
(?x) [a b]+ # [ ["a b"]
(?<x>a)(b)\k<x>\g<x> {"0":"abaa","1":"a","x":"a"}
\x41+\u3042[]a-] ["AAあ-"]
a{1 ["a{1"]
"Xh\nXX"
"XX\nz1"
"XX\nz1"
bool(false)
bool(false)
bool(false)
bool(true)
