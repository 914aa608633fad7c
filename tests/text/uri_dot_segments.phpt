--TEST--
A dot stays in a URI where the path would otherwise change its meaning
--FILE--
<?php
use Uri\Rfc3986\Uri;

foreach (['./', './/a', 'x:.//a', '/./', '././a', './b:c', '//h/..', '//h/./b:c', '//h/.//a', 'x://h/../a'] as $text) {
    echo $text, ' ', new Uri($text)->toString(), "\n";
}
foreach (['x:b', 'x://h', 'x://h/b/c'] as $base) {
    echo implode(' ', array_map(fn($path) => new Uri($base)->resolve($path)->toRawString(), ['./', './/a', './/'])), "\n";
}
echo new Uri('x:/')->withHost('h')->toRawString(), "\n";
echo new \Uri\WhatWg\Url('x://h:1/')->withHost('')->toAsciiString(), "\n";
--EXPECT--
./ ./
.//a .//a
x:.//a x:.//a
/./ /./
././a a
./b:c ./b:c
//h/.. //h/..
//h/./b:c //h/./b:c
//h/.//a //h//a
x://h/../a x://h/a
x:./ x:.//a x:.//
x://h/ x://h//a x://h/.//
x://h/b/ x://h/b//a x://h/b//
x://h
x://h:1/
