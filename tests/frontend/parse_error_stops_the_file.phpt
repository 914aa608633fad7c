--TEST--
Nothing in a file with a syntax error runs
--FILE--
<?php
echo "unreached";
echo 1 +;
--EXPECTF--
Parse error: syntax error, unexpected token ";" in %s on line 3
