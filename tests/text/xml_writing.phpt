--TEST--
A namespace's URI is escaped, and HTML is written in its document's encoding
--FILE--
<?php
$document = new DOMDocument;
$document->appendChild($document->createElementNS('http://x/?a=1&b="2<', "p:a"));
echo $document->saveXML(), $document->documentElement->namespaceURI, "\n";
$document->loadXML($text = '<a xmlns="http://x/?a&amp;b"/>');
echo $document->saveXML(), $document->documentElement->namespaceURI, "\n";
echo simplexml_load_string($text)->getNamespaces()[""], "\n";
foreach (['<meta charset="utf-8"><p title="é">中</p>', "<p>é</p>", "<p>&eacute;</p>"] as $html) {
    $document->loadHTML($html, LIBXML_HTML_NODEFDTD);
    echo $document->saveHTML();
}
--EXPECT--
<?xml version="1.0"?>
<p:a xmlns:p="http://x/?a=1&amp;b=&quot;2&lt;"/>
http://x/?a=1&b="2<
<?xml version="1.0"?>
<a xmlns="http://x/?a&amp;b"/>
http://x/?a&b
http://x/?a&b
<html><head><meta charset="utf-8"></head><body><p title="é">中</p></body></html>
<html><body><p>é</p></body></html>
<html><body><p>&eacute;</p></body></html>
