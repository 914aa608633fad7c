--TEST--
AES-SIV takes no associated data and gives no tag
--FILE--
<?php
$key = str_repeat('k', 32);
$tag = 'old';
var_dump(openssl_encrypt('hello', 'aes-128-siv', $key));
var_dump($text = openssl_encrypt('hello', 'aes-128-siv', $key, 0, 'iv', $tag, 'associated'), $tag);
var_dump(openssl_decrypt($text, 'aes-128-siv', $key, 0, '', str_repeat('t', 16)));
--EXPECTF--
string(8) "GqOoaBM="

Warning: openssl_encrypt(): IV passed is 2 bytes long which is longer than the 0 expected by selected cipher, truncating in %s on line 5
string(8) "GqOoaBM="
NULL

Warning: openssl_decrypt(): The tag cannot be used because the cipher algorithm does not support AEAD in %s on line 6
bool(false)
