--TEST--
mb_ereg() and its kin have limits of their own
--FILE--
<?php
var_dump(ini_get('mbstring.regex_retry_limit'), ini_get('mbstring.regex_stack_limit'));
ini_set('pcre.backtrack_limit', '1');
foreach (['1000000', '100', '0', '-1'] as $limit) {
    ini_set('mbstring.regex_retry_limit', $limit);
    var_dump(mb_ereg('^(?:(a|aa)+c|a+b)', str_repeat('a', 20) . 'b'));
}
foreach (['100000', '200', '0', '-1'] as $limit) {
    ini_set('mbstring.regex_stack_limit', $limit);
    var_dump(mb_ereg_match('(a|b)*$', str_repeat('ab', 2000)));
}
--EXPECT--
string(7) "1000000"
string(6) "100000"
bool(true)
bool(false)
bool(true)
bool(true)
bool(true)
bool(false)
bool(true)
bool(true)
