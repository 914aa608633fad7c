--TEST--
Heredocs and nowdocs lose the indentation of their end
--FILE--
<?php
$name = 'tusk';
var_dump(<<<TEXT
      one $name

    TEXTS\t{$name}
    TEXT, <<<'RAW'
  $name\t
  RAW, <<<EMPTY
EMPTY);
--EXPECT--
string(22) "  one tusk

TEXTS	tusk"
string(7) "$name\t"
string(0) ""
