--TEST--
An international domain may be of any length
--FILE--
<?php
$url = new Uri\WhatWg\Url('https://' . str_repeat('Café.', 100) . 'example/');
var_dump(strlen($url->getAsciiHost()), strlen($url->getUnicodeHost()), substr($url->getAsciiHost(), -19));
--EXPECT--
int(1207)
int(607)
string(19) "xn--caf-dma.example"
