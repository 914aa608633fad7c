--TEST--
Operators group as in PHP
--FILE--
<?php
var_dump(-2 ** 2, 2 ** 3 ** 2, "a" . 1 + 2, !$a = 0, 1 + 2 << 1, null ?? null ?? 3, "ab" |> strlen(...) == 2, true and false or true);
--EXPECT--
int(-4)
int(512)
string(2) "a3"
bool(true)
int(6)
int(3)
bool(true)
bool(true)
