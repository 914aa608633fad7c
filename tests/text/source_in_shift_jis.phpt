--TEST--
A source whose characters end in backslashes is read in its own encoding
--INI--
zend.multibyte=1
zend.script_encoding=SJIS
internal_encoding=SJIS
--FILE--
<?php
function 表示($文) { return bin2hex($文); }
$x = "能";
echo 表示("ソ表"), " ", 表示("十{$x}予\n"), " ", 表示(<<<END
  申
  END), "\n";
echo substr(file_get_contents(__FILE__), __COMPILER_HALT_OFFSET__);
__halt_compiler();data
--EXPECT--
835c955c 8f5c945c975c0a 905c
data