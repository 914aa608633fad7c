--TEST--
The modifier r keeps caseless matches within ASCII, or outside it
--FILE--
<?php
foreach (['/k/iu', '/k/iur', '/(?r)k/iu', '/(?-r)k/iur', "/\u{212a}/iur", '/k/r'] as $pattern)
    echo $pattern, ' ', preg_match($pattern, "\u{212a}"), preg_match($pattern, 'K'), "\n";
echo preg_match('/^a{,2}$/', 'aa'), preg_match('/(?<=ab?c)d/', 'acd'), "\n";
--EXPECT--
/k/iu 11
/k/iur 01
/(?r)k/iu 01
/(?-r)k/iur 11
/K/iur 10
/k/r 00
11
