--TEST--
A document of SimpleXML's is written as before once the Dom classes have it
--FILE--
<?php
$simple = simplexml_load_string('<r xmlns:a="urn:a"><a:c k="1">é</a:c><e></e></r>');
$root = Dom\import_simplexml($simple);
$root->append($root->ownerDocument->createElementNS('urn:x', 'x:new'));
echo $simple->asXML(), $simple->e->asXML(), "\n", $simple->children('urn:a')->c->asXML(), "\n";
echo $root->ownerDocument->saveXml(), $root->outerHTML, "\n";
var_dump($root->ownerDocument->characterSet, $root->ownerDocument->xmlEncoding);
--EXPECT--
<?xml version="1.0"?>
<r xmlns:a="urn:a"><a:c k="1">&#xE9;</a:c><e/><x:new/></r>
<e/>
<a:c k="1">é</a:c>
<?xml version="1.0"?>
<r xmlns:a="urn:a"><a:c k="1">&#xE9;</a:c><e/><x:new/></r>
<r xmlns:a="urn:a"><a:c k="1">é</a:c><e/><x:new xmlns:x="urn:x"/></r>
NULL
NULL
