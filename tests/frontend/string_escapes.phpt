--TEST--
Escapes in each kind of string
--FILE--
<?php
echo bin2hex("\n\r\t\v\e\f\\\$\"\x41\x4\101\0\u{e9}\u{1F418}\q\xg\u"), "\n";
echo 'a\'b\\c\n', "\n";
echo bin2hex("\400"), "\n";
--EXPECTF--
Warning: Octal escape sequence overflow \400 is greater than \377 in %s on line 4
0a0d090b1b0c5c242241044100c3a9f09f90985c715c78675c75
a'b\c\n
00
