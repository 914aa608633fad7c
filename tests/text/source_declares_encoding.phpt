--TEST--
A declared encoding overrides the setting, and the source is converted to the internal one
--INI--
zend.multibyte=1
zend.script_encoding=SJIS
--FILE--
<?php
declare(ticks=1, encoding="ISO-8859-15");
function é() { return __FUNCTION__ . "¤"; }
echo é(), bin2hex(eval("return '\xe9';")), "\n";
--EXPECT--
Ã©â‚¬e9
