--TEST--
mb_ereg() has Oniguruma's own features, errors and encodings
--FILE--
<?php
mb_ereg('\p{InHiragana}+', 'aひらカ', $block);
mb_ereg('/\*(?~\*/)\*/', 'a /* b */ c */', $absent);
echo "$block[0] $absent[0] ", mb_ereg_replace('a|ab', 'X', 'ab', 'l'), "\n";
var_dump(mb_eregi('ß', 'SS'), mb_ereg('(a', 'a'));
echo mb_ereg_replace_callback('(?<digit>\d)', fn ($found) => mb_ereg_replace('(?<digit>\d)', '<\k<digit>>', "$found[0]0"), 'a1b2'), "\n";
mb_regex_encoding('SJIS');
echo bin2hex(mb_ereg_replace("\x95\x5c", "\x83\x5c0\\0", "a\x95\x5cb")), " ", count(mb_split('\\\\', "\x95\x5c\\a")), "\n";
--EXPECTF--
ひら /* b */ X

Warning: mb_ereg(): mbregex compile err: end pattern with unmatched parenthesis in %s on line 5
bool(true)
bool(false)
a<1><0>b<2><0>
61835c30955c62 2
