--TEST--
in_array() in a list of literals compares as PHP does
--FILE--
<?php
function search($value) {
    return (int) in_array($value, ['if', 'else', 'x']) . (int) in_array($value, ['1', '10', 'x']) . (int) in_array($value, ['1', '10', ''], true)
        . (int) in_array($value, [0, 1, 10]) . (int) in_array($value, [0, 1, 10], true) . (int) in_array($value, [1, 'x'], true);
}
foreach (['if', 'x', 'elsewhere', '1', '1e1', '', 0, 1, 10, 10.0, true, null, []] as $value) echo json_encode($value), ' ', search($value), "\n";
--EXPECT--
"if" 100000
"x" 110001
"elsewhere" 000000
"1" 011100
"1e1" 010100
"" 001000
0 000110
1 010111
10 010110
10 010100
true 110100
null 000100
[] 000000
